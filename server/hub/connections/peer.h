// The hub's transport-independent interface to a connection.
#pragma once

#include <cstdint>

#include "server/hub/connections/frame.h"

namespace race2048::server {

enum class ConnectionId : uint64_t {};

// Destroying a peer writes what is queued and closes it. No method may call back into the hub.
class Peer {
 public:
  virtual ~Peer() = default;

  virtual void queue_frame(Frame& frame) = 0;
  virtual void flush() = 0;

  // Stops and restarts the delivery of this peer's messages.
  virtual void pause_reading() = 0;
  virtual void resume_reading() = 0;
};

}  // namespace race2048::server
