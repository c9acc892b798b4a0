// Accepts TCP connections.
#pragma once

#include <functional>
#include <memory>

#include "shared/base/result.h"
#include "shared/net/asio.h"

namespace race2048::server {

class Listener {
 public:
  using AcceptHandler = std::function<void(TcpSocket socket, std::string address)>;

  static Result<std::unique_ptr<Listener>> open(asio::io_context& io, const Tcp::endpoint& endpoint,
                                                AcceptHandler on_accept);

  Listener(asio::io_context& io, AcceptHandler on_accept)
      : io_(io), on_accept_(std::move(on_accept)), acceptor_(io), retry_timer_(io) {}

  const Tcp::endpoint& get_endpoint() const { return endpoint_; }

 private:
  void accept_next();

  asio::io_context& io_;
  AcceptHandler on_accept_;
  Tcp::acceptor acceptor_;
  Tcp::endpoint endpoint_;
  asio::steady_timer retry_timer_;
  bool failing_ = false;
};

// Formats `address` canonically: an IPv4-mapped IPv6 address becomes IPv4.
std::string normalize_address(const asio::ip::address& address);

}  // namespace race2048::server
