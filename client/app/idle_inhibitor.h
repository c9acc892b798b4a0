// Decides whether the window inhibits the screensaver and idle sleep. It does while others depend
// on a machine that may get no input: as the host of guests, or as a room's display.
#pragma once

#include "client/app/connection_controller.h"
#include "client/net/local_server.h"

namespace race2048::client {

class IdleInhibitor {
 public:
  // `connection` may be null. Returns the deadline for the next call.
  Instant update(const ConnectionController* connection, const LocalServer& local_server,
                 Instant now);
  bool is_active() const { return is_active_; }

 private:
  // Guests outside the window's room send it nothing, and counting them blocks on the server.
  static constexpr Millis kGuestPollInterval{5000};

  bool is_active_ = false;
  bool has_server_guests_ = false;
  Instant next_poll_time_;
};

// The number of players on the embedded server, other than the one signed in on `connection`.
size_t count_guests(const ConnectionController* connection, const LocalServer& local_server);

}  // namespace race2048::client
