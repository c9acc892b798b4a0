// The time that the machine has spent suspended, which Clock does not count.
#pragma once

#include "shared/base/time.h"

namespace race2048 {

// Since the machine started. `now` must be a fresh reading of Clock.
Clock::duration get_suspended_time(Instant now);

}  // namespace race2048
