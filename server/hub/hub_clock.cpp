#include "server/hub/hub_clock.h"

#include <utility>

#include "server/hub/hub.h"

namespace race2048::server {

Instant HubClock::advance_to(const ClockSample& sample, Hub& hub) {
  const Instant now = sample.monotonic - stalled_time_;
  // A long gap alone is an idle server, and a missed deadline alone is a busy one.
  const bool has_stalled = now - now_ > limits::kMaxEventLoopGap &&
                           now - limits::kMaxEventLoopGap > hub.get_next_deadline();
  const bool was_suspended =
      sample.suspended_time - std::exchange(suspended_time_, sample.suspended_time) >
      limits::kMaxEventLoopGap;
  if (has_stalled) {
    stalled_time_ += now - now_;
  } else {
    now_ = now;
  }
  if (has_stalled || was_suspended) hub.on_interruption(now_);
  return now_;
}

}  // namespace race2048::server
