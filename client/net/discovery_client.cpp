#include "client/net/discovery_client.h"

#include <array>
#include <bit>
#include <mutex>

#include "shared/base/bytes.h"
#include "shared/net/io_thread.h"
#include "shared/os/interfaces.h"
#include "shared/os/process.h"
#include "shared/wire/discovery.h"
#include "shared/wire/framing.h"
#include "shared/wire/validate.h"

namespace race2048::client {
namespace {

// A new room appears within a second even if one request is lost.
constexpr Millis kDiscoveryInterval{400};
constexpr Millis kResponseTimeout{2000};

uint64_t generate_random_uint64() {
  Bytes<8> bytes;
  fill_random_bytes(bytes);
  return std::bit_cast<uint64_t>(bytes);
}

}  // namespace

class DiscoveryClient::Search : public std::enable_shared_from_this<Search> {
 public:
  explicit Search(Network& network)
      : network_(network),
        socket_(network.get_thread().get_io_context()),
        timer_(network.get_thread().get_io_context()) {}

  void start() {
    network_.get_thread().post([self = shared_from_this()] {
      IoError error;  // On failure the list stays empty, and the screen shows a hint.
      self->socket_.open(Udp::v4(), error);
      if (error) return;
      self->socket_.set_option(Udp::socket::broadcast(true), error);
      self->socket_.non_blocking(true, error);
      self->broadcast_request();
      self->receive_datagram();
    });
  }

  void stop() {
    network_.get_thread().post_and_wait([this] {
      IoError ignored;
      socket_.close(ignored);
      timer_.cancel();
    });
  }

  std::vector<FoundServer> get_servers() {
    const std::scoped_lock lock(mutex_);
    return list_.get_servers();
  }

 private:
  void broadcast_request() {
    if (!socket_.is_open()) return;
    const std::vector<NetworkInterface> interfaces = list_interfaces();
    const Instant now = Clock::now();
    // The token is the send time XOR `secret_`: it gives the latency and rejects unsolicited
    // answers.
    const std::string request = encode_discovery_request(now.time_since_epoch().count() ^ secret_);
    for (const NetworkInterface network_interface : interfaces) {
      IoError ignored;
      socket_.send_to(
          asio::buffer(request),
          {asio::ip::address_v4(network_interface.get_broadcast_address()), kDiscoveryPort}, 0,
          ignored);
    }
    std::unique_lock lock(mutex_);
    const size_t previous_count = list_.get_servers().size();
    list_.remove_expired(now);
    if (list_.get_servers().size() != previous_count) network_.notify_update();
    lock.unlock();
    timer_.expires_after(kDiscoveryInterval);
    timer_.async_wait([self = shared_from_this()](IoError) { self->broadcast_request(); });
  }

  void receive_datagram() {
    socket_.async_receive_from(asio::buffer(datagram_), sender_,
                               [self = shared_from_this()](IoError error, size_t size) {
                                 if (!self->socket_.is_open()) return;
                                 if (!error) self->on_datagram({self->datagram_.data(), size});
                                 self->receive_datagram();
                               });
  }

  void on_datagram(std::string_view datagram) {
    pb::DiscoveryAnswer answer;
    if (!decode_message(datagram, answer)) return;
    // Rooms of another protocol version may be invalid, but the server is still listed.
    if (answer.protocol_version() != kProtocolVersion) answer.clear_rooms();
    const Instant now = Clock::now();
    const uint64_t age = now.time_since_epoch().count() - (answer.token() ^ secret_);
    if (!is_valid(answer) || std::cmp_greater(age, Clock::duration(kResponseTimeout).count()))
      return;

    const std::scoped_lock lock(mutex_);
    list_.on_answer(answer, sender_.address().to_string(), Clock::duration(age), now);
    network_.notify_update();
  }

  Network& network_;
  Udp::socket socket_;
  asio::steady_timer timer_;
  uint64_t secret_ = generate_random_uint64();
  Udp::endpoint sender_;
  std::array<char, limits::kDatagramBytes> datagram_{};
  std::mutex mutex_;
  ServerList list_;
};

DiscoveryClient::DiscoveryClient(Network& network) : search_(std::make_shared<Search>(network)) {
  search_->start();
}

DiscoveryClient::~DiscoveryClient() { search_->stop(); }

std::vector<FoundServer> DiscoveryClient::get_servers() const { return search_->get_servers(); }

}  // namespace race2048::client
