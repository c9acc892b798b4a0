// Formats numbers and durations for display.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "shared/base/time.h"

namespace race2048 {

std::string format_score(uint64_t score);                       // 12,480
std::string format_tenths(Millis time);                         // 1:07.4
std::string format_ordinal(uint32_t number);                    // 2nd
std::string format_count(size_t count, std::string_view noun);  // 2 lines; for English logs

}  // namespace race2048
