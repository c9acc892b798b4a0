// Stores a race's results with their classification. Everything derived from them is in derived/.
#pragma once

#include "server/store/task.h"

namespace race2048::server {

// Called once for a race, and at every checkpoint for a solo game. A race that has ended gets its
// sort key here. Of a void race, only the results that count in a mean of five are stored.
void write_results(Database& database, int64_t race, const RaceSnapshot& snapshot,
                   WallTime played_at, std::set<std::string>& changed_leaderboards);

std::vector<pb::Record> read_records(Database& database, const RaceId& race);
pb::Record make_void_record(PlayerId player);

// From then on, `result` counts for nothing. Returns false if it does not exist.
bool strike_result(const QueryContext& context, int64_t result);

}  // namespace race2048::server
