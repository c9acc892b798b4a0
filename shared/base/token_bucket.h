// A rate limit with a burst.
#pragma once

#include <algorithm>

#include "shared/base/time.h"

namespace race2048 {

struct Rate {
  double per_second = 1;
  int burst = 1;
};

class TokenBucket {
 public:
  explicit TokenBucket(Rate rate)
      : interval_(std::chrono::floor<Clock::duration>(Seconds(1 / rate.per_second))),
        burst_tolerance_(interval_ * (rate.burst - 1)) {}

  // The earliest time at which try_consume() succeeds.
  Instant get_ready_time() const { return full_at_ - burst_tolerance_; }

  // A full bucket is equivalent to a newly constructed one.
  bool is_full(Instant now) const { return full_at_ <= now; }

  bool try_consume(Instant now) {
    if (now < get_ready_time()) return false;
    force_consume(now);
    return true;
  }

  // Consumes a token even if none is available, which delays get_ready_time().
  void force_consume(Instant now) { full_at_ = std::max(full_at_, now) + interval_; }

 private:
  Clock::duration interval_;
  Clock::duration burst_tolerance_;
  Instant full_at_;
};

}  // namespace race2048
