// Derives players' totals, ratings and leaderboards from the stored results, in the order played.
// Each result stores its player's totals after it, so the derivation can start at any race.
// All functions here require Access::Write, unless they say otherwise.
#pragma once

#include <set>
#include <string>

#include "server/store/task.h"

namespace race2048::server {

// A slice holds the database's write lock for about this long.
inline constexpr Millis kRecomputeSliceDuration{200};

// Recomputes whole races from the one whose first result has `first_tick`, until the last race or
// `deadline`, but at least one. Returns the tick at which to continue, if any. Storing a race is
// the case in which the first race is also the last.
std::optional<int64_t> recompute_results(Database& database, int64_t first_tick, Instant deadline,
                                         std::set<std::string>& changed_leaderboards);

// Call in the transaction that changes, adds or reassigns `result`. Runs one slice from its race
// onward. The database records what remains, and Store::run_background_work() does that.
void recompute_from_result(const QueryContext& context, int64_t result,
                           std::set<std::string>& changed_leaderboards);

// Read-only.
bool is_recompute_pending(Database& database);

// Runs one slice of a pending recomputation, which any server may have started.
void continue_recompute(Database& database, Instant deadline,
                        std::set<std::string>& changed_leaderboards);

}  // namespace race2048::server
