// Decides when to ping a server, and when the connection has timed out.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "proto/protocol.pb.h"
#include "shared/wire/limits.h"

namespace race2048::client {

struct Timeouts {
  Millis ping_interval = limits::kPingInterval;
  Millis idle_timeout = limits::kServerIdleTimeout;
};

// For the local server: loopback is reliable, so long intervals save idle wake-ups.
inline constexpr Timeouts kLocalTimeouts{limits::kIdleTimeout / 2, limits::kIdleTimeout * 2};

class Liveness {
 public:
  explicit Liveness(Instant connected_at, Timeouts timeouts = {})
      : timeouts_(timeouts), last_sent_at_(connected_at), last_received_at_(connected_at) {}

  void on_connected(Instant now) { last_received_at_ = now; }
  void on_sent(const pb::ClientMessage& message, Instant now);
  void on_received(const pb::ServerMessage& message, Instant now);

  bool should_ping(Instant now) const;
  bool has_expired(Instant now) const;

 private:
  Timeouts timeouts_;
  Instant last_sent_at_;
  Instant last_received_at_;
  std::map<uint32_t, Instant> pending_requests_;  // Send times by id, oldest first.
};

}  // namespace race2048::client
