#include "shared/os/suspend.h"

#include <ctime>

namespace race2048 {

Clock::duration get_suspended_time(Instant now) {
  timespec uptime{};
  clock_gettime(CLOCK_BOOTTIME, &uptime);
  return std::chrono::seconds(uptime.tv_sec) + std::chrono::nanoseconds(uptime.tv_nsec) -
         now.time_since_epoch();
}

}  // namespace race2048
