// Dates in this machine's time zone.
#pragma once

#include <string>

#include "shared/base/time.h"

namespace race2048 {

LocalDate to_local_date(WallTime time);

// Formats `time` relative to `now`: "Just now", "Today", "Yesterday", "28 Dec" or "Dec 2025".
std::string format_relative_date(WallTime time, WallTime now);

}  // namespace race2048
