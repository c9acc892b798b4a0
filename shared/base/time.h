// Time types. Pure code takes an Instant parameter and never reads a clock.
#pragma once

#include <chrono>

namespace race2048 {

using Clock = std::chrono::steady_clock;
using Instant = Clock::time_point;
using Millis = std::chrono::milliseconds;
using Seconds = std::chrono::duration<double>;
using WallTime = std::chrono::sys_seconds;
using LocalDate = std::chrono::local_days;

inline constexpr Instant kNever = Instant::max();

// For dates only: the system clock is not monotonic, so do not measure durations with it.
inline WallTime get_wall_time() {
  return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

// Rounds `time` up to whole seconds, with a minimum of 0.
constexpr int64_t to_countdown_seconds(Millis time) {
  return time > Millis(0) ? std::chrono::ceil<std::chrono::seconds>(time).count() : 0;
}

}  // namespace race2048
