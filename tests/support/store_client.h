// Sends a Store the requests that the hub would send.
#pragma once

#include "server/store/store.h"
#include "server/store/tables/leaderboards.h"
#include "shared/wire/leaderboard_keys.h"

namespace race2048::server {

inline constexpr RaceOptions kTimed{.mode = ModeKind::Timed};

class StoreClient {
 public:
  QueryResult<Player> claim_name(const std::string& key, const std::string& name);
  // Uses `name` as the player's public key too.
  Player get_or_create_player(const std::string& name);
  // A finished race with a unique id. racers[i] finishes in place i + 1 with `score` - i points.
  static RaceBatch make_race_batch(const std::vector<Player>& racers, uint64_t score,
                                   const RaceOptions& options = kTimed);
  bool write_races(const RaceBatch& batch);
  // Defaults to the first 100 entries of the Timed leaderboard.
  pb::Leaderboard read_leaderboard(LeaderboardQuery request = {});
  // Formats each entry as "RANK NAME SCORE".
  std::vector<std::string> read_leaderboard_rows(const LeaderboardQuery& request = {});

  std::unique_ptr<Store> store;
  std::optional<WallTime> now;
};

}  // namespace race2048::server
