// Validates an untrusted event log against the rules. It ignores mode tuning, such as missile
// delays, so that retuning a mode does not invalidate existing replays.
#pragma once

#include <span>

#include "shared/base/result.h"
#include "shared/replay/race_state.h"
#include "shared/rules/options.h"

namespace race2048 {

// Returns the state after the last event, or an error that names the first invalid event.
Result<RaceState> audit_events(const RaceOptions& options, RaceState state,
                               std::span<const Event> events);

// The maximum duration of a race with `options`.
RaceTime get_max_duration(const RaceOptions& options);

}  // namespace race2048
