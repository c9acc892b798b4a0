#include "server/net/discovery_responder.h"

#include <algorithm>
#include <format>

#include "shared/wire/discovery.h"

namespace race2048::server {
namespace {

constexpr size_t kMaxDiscoveryRooms = 32;

}  // namespace

Result<std::unique_ptr<DiscoveryResponder>> DiscoveryResponder::open(asio::io_context& io,
                                                                     const Hub& hub,
                                                                     ListenerNetworks& networks) {
  auto responder = std::make_unique<DiscoveryResponder>(io, hub, networks);
  Udp::socket& socket = responder->socket_;
  try {
    socket.open(Udp::v4());
    // Every server on this machine then gets each broadcast.
    socket.set_option(Udp::socket::reuse_address(true));
    socket.bind({Udp::v4(), kDiscoveryPort});
    socket.non_blocking(true);
  } catch (const boost::system::system_error& error) {
    return Failure{std::format("Cannot answer discovery on UDP port {}: {}.", kDiscoveryPort,
                               error.code().message())};
  }
  responder->receive_next();
  return responder;
}

void DiscoveryResponder::receive_next() {
  socket_.async_receive_from(asio::buffer(datagram_), sender_, [this](IoError error, size_t size) {
    if (error == asio::error::operation_aborted) return;
    if (!error) answer_query({datagram_.data(), size});
    receive_next();
  });
}

void DiscoveryResponder::answer_query(std::string_view query) {
  const asio::ip::address_v4 sender_address = sender_.address().to_v4();
  TokenBucket& limit = answer_limits_[sender_address.to_uint() % answer_limits_.size()];
  if (!networks_.is_on_local_subnet(sender_address) || !limit.try_consume(Clock::now())) return;
  const auto token = decode_discovery_request(query);
  if (!token) return;

  pb::DiscoveryAnswer answer = hub_.make_discovery_answer(kMaxDiscoveryRooms);
  answer.set_token(*token);
  answer.set_port(networks_.get_port());
  while (answer.ByteSizeLong() > std::min(query.size(), limits::kDatagramBytes)) {
    if (answer.rooms().empty()) return;
    answer.mutable_rooms()->RemoveLast();
  }
  IoError ignored;  // The client retries.
  socket_.send_to(asio::buffer(answer.SerializeAsString()), sender_, 0, ignored);
}

}  // namespace race2048::server
