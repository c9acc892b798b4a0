// Answers LAN discovery queries, only from local subnets and never with more bytes than the query
// had, so that it cannot be used to amplify traffic.
#pragma once

#include <array>
#include <memory>

#include "server/hub/hub.h"
#include "server/net/listener_networks.h"

namespace race2048::server {

class DiscoveryResponder {
 public:
  static Result<std::unique_ptr<DiscoveryResponder>> open(asio::io_context& io, const Hub& hub,
                                                          ListenerNetworks& networks);

  DiscoveryResponder(asio::io_context& io, const Hub& hub, ListenerNetworks& networks)
      : hub_(hub), networks_(networks), socket_(io) {}

 private:
  void receive_next();
  void answer_query(std::string_view query);

  const Hub& hub_;
  ListenerNetworks& networks_;
  Udp::socket socket_;
  Udp::endpoint sender_;
  std::array<char, UINT16_MAX> datagram_{};  // Holds any datagram, so that none is truncated.
  // Indexed by the address's last byte: bounded, and one sender exhausts only its own limit.
  std::vector<TokenBucket> answer_limits_{256, TokenBucket(limits::kDiscoveryResponseRate)};
};

}  // namespace race2048::server
