#include "server/net/listener.h"

#include <format>
#include <utility>

#include "shared/base/time.h"
#include "shared/os/log.h"

namespace race2048::server {
namespace {

constexpr Millis kAcceptRetryDelay{100};

}  // namespace

Result<std::unique_ptr<Listener>> Listener::open(asio::io_context& io,
                                                 const Tcp::endpoint& endpoint,
                                                 AcceptHandler on_accept) {
  auto listener = std::make_unique<Listener>(io, std::move(on_accept));
  try {
    listener->acceptor_ = Tcp::acceptor(io, endpoint);
    listener->endpoint_ = listener->acceptor_.local_endpoint();
  } catch (const boost::system::system_error& error) {
    return Failure{std::format("Cannot listen on port {} of {}: {}.", endpoint.port(),
                               endpoint.address().to_string(), error.code().message())};
  }
  listener->accept_next();
  return listener;
}

void Listener::accept_next() {
  acceptor_.async_accept(io_, [this](IoError error, TcpSocket socket) {
    if (error == asio::error::operation_aborted) return;
    if (!error) {
      failing_ = false;
      IoError endpoint_error;
      const Tcp::endpoint remote = socket.remote_endpoint(endpoint_error);
      if (!endpoint_error) on_accept_(std::move(socket), normalize_address(remote.address()));
      return accept_next();
    }
    // Out of file descriptors, most likely. Accepting again at once would spin.
    if (!std::exchange(failing_, true)) log_warning("Cannot accept: " + error.message());
    retry_timer_.expires_after(kAcceptRetryDelay);
    retry_timer_.async_wait([this](IoError cancelled) {
      if (!cancelled) accept_next();
    });
  });
}

std::string normalize_address(const asio::ip::address& address) {
  return address.is_v6() && address.to_v6().is_v4_mapped()
             ? make_address_v4(asio::ip::v4_mapped, address.to_v6()).to_string()
             : address.to_string();
}

}  // namespace race2048::server
