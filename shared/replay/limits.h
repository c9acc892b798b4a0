// Limits on the contents of a replay file. Each is above what any race can produce.
#pragma once

#include <cstddef>

#include "shared/wire/limits.h"

namespace race2048::limits {

// A server ends every race at kMaxSoloEvents. The margin is for the events that end it.
inline constexpr size_t kMaxReplayEvents = kMaxSoloEvents + 10000;
// Everything but the event columns. A race of 64 players needs under 20 KB.
inline constexpr size_t kMaxReplayMetadataBytes = size_t{256} << 10;
// Per lane. A ten-minute Battle sends one lane under 400 showers and volleys in all.
inline constexpr size_t kMaxIncomingStones = 512;

}  // namespace race2048::limits
