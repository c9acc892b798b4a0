// The hub's time, which stands still while the server is interrupted.
//
// Every deadline in the hub is in this time, so a stalled process or a suspended machine takes
// nothing off a race clock, and times nobody out.
#pragma once

#include "shared/base/time.h"

namespace race2048::server {

class Hub;

struct ClockSample {
  Instant monotonic;                 // Does not advance while the machine is suspended.
  Clock::duration suspended_time{};  // The total so far.
};

class HubClock {
 public:
  // The time to pass to `hub` with the next event. If the server was interrupted since the last
  // call, this first calls Hub::on_interruption().
  Instant advance_to(const ClockSample& sample, Hub& hub);

  Instant to_monotonic(Instant hub_time) const {
    return hub_time == kNever ? kNever : hub_time + stalled_time_;
  }

 private:
  Instant now_;
  Clock::duration stalled_time_{};
  Clock::duration suspended_time_{};
};

}  // namespace race2048::server
