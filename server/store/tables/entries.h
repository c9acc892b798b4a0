// A stored result as clients see it, on a leaderboard or on its player's page.
#pragma once

#include "server/store/task.h"

namespace race2048::server {

// Returns entries in the order of `results`. `rank` is the place in the race. Fields that would
// reveal a secret seed are omitted.
std::vector<pb::Entry> read_entries(Database& database, std::span<const int64_t> results);

QueryResult<pb::PlayerPage> read_player_page(const QueryContext& context,
                                             const pb::GetPlayer& request);

}  // namespace race2048::server
