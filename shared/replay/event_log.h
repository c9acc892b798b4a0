// Encodes, decodes and replays event logs.
#pragma once

#include <span>
#include <vector>

#include "proto/record.pb.h"
#include "shared/base/result.h"
#include "shared/replay/race_state.h"

namespace race2048 {

void encode_events(std::span<const Event> events, pb::EventLog& out);
Result<std::vector<Event>> decode_events(const pb::EventLog& log);

// Fails at the first event that apply_event() rejects.
Result<RaceState> replay_events(RaceState state, std::span<const Event> events);

// Returns the initial state of the race that `header` describes.
Result<RaceState> start_race(const pb::RaceHeader& header);

}  // namespace race2048
