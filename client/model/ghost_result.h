// Computes a ghost's result in a ghost race.
#pragma once

#include <compare>

#include "shared/replay/replay_file.h"

namespace race2048::client {

// The recorded result of `player`. A solo game longer than a race can last is cut off at that
// limit.
pb::Performance compute_ghost_result(const std::shared_ptr<const Replay>& replay, uint64_t player);

// Returns `greater` if `own` is the better result.
std::strong_ordering compare_with_ghost(const pb::Performance& own, const pb::Performance& ghost,
                                        ModeKind mode);

// Adds the ghost, with player id 0, to the standings and chart of single-player `results`.
pb::Results add_ghost_to_results(pb::Results results, const std::shared_ptr<const Replay>& replay,
                                 uint64_t player);

}  // namespace race2048::client
