// A lane's sort key and result time in each mode, and its protobuf form.
#pragma once

#include <optional>

#include "proto/room.pb.h"
#include "shared/replay/race_state.h"
#include "shared/rules/options.h"

namespace race2048 {

// Higher is better. Orders standings and is stored in leaderboards, which omit a key of 0.
int64_t compute_sort_key(ModeKind mode, const Lane& lane);

std::optional<RaceTime> get_result_time(ModeKind mode, const Lane& lane);

// Sets the fields of `out` that derive from `lane`; seat, place and sequence are not set.
void write_lane_state(const Lane& lane, ModeKind mode, bool include_board, pb::Lane& out);

}  // namespace race2048
