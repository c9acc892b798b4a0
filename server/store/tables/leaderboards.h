// Reads the leaderboards.
#pragma once

#include <string>

#include "server/store/task.h"

namespace race2048::server {

struct LeaderboardQuery {
  std::string list;
  pb::Period period = pb::PERIOD_ALL_TIME;
  uint32_t offset = 0;
  uint32_t limit = 0;
  std::optional<PlayerId> viewer;
  std::string viewer_key;  // Used if `viewer` is empty.
};

QueryResult<pb::Leaderboard> read_leaderboard(const QueryContext& context,
                                              const LeaderboardQuery& request);

}  // namespace race2048::server
