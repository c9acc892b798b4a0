#include "tests/support/random_races.h"

#include <gtest/gtest.h>

namespace race2048::server {

RandomRaces::RandomRaces(StoreClient& client, uint32_t seed, size_t player_count) : random_(seed) {
  while (players_.size() < player_count)
    players_.push_back(client.get_or_create_player("player " + std::to_string(players_.size())));
  players_.back().bot = true;
}

void RandomRaces::write_next_race(StoreClient& client) {
  // The clock sometimes stands still or goes back, and a few races cross each day and week.
  client.now = client.now.value_or(WallTime(std::chrono::years(57))) +
               std::chrono::hours(static_cast<int>(draw_below(8)) - 1);
  std::ranges::shuffle(players_, random_);
  EXPECT_TRUE(client.write_races(draw_below(4) == 0 ? make_solo_checkpoint(players_.front())
                                                    : make_multiplayer_race()));
}

RaceBatch RandomRaces::make_multiplayer_race() {
  constexpr std::array kOptions{RaceOptions(), RaceOptions(), kTimed,
                                RaceOptions{.mode = ModeKind::Battle}, RaceOptions{.size = 5}};
  const RaceOptions& options = kOptions[draw_below(kOptions.size())];
  // Few distinct scores and times, so that there are ties.
  RaceBatch batch = StoreClient::make_race_batch(
      {players_.begin(), players_.begin() + 1 + draw_below(players_.size())},
      players_.size() + draw_below(6), options);
  RaceSnapshot& race = batch.closed.front();
  for (Standing& standing : race.standings) {
    standing.time = RaceTime(1000 * (1 + draw_below(4)));
    standing.left = draw_below(8) == 0;
    standing.was_interrupted = draw_below(16) == 0;
    if (standing.left || draw_below(8) == 0) standing.time.reset();
    if (draw_below(10) == 0) {
      standing.game = {};
      standing.sort_key = 0;
    }
  }
  if (draw_below(8) == 0) {
    race.called_off = draw_below(2) == 0 ? AbortKind::Void : AbortKind::KeepResults;
    race.standings[draw_below(race.standings.size())].aborted_race = true;
  }
  return batch;
}

RaceBatch RandomRaces::make_solo_checkpoint(const Player& player) {
  const auto [entry, is_new] = open_solo_games_.try_emplace(player.id);
  if (is_new) entry->second = StoreClient::make_race_batch({player}, 0, {.mode = ModeKind::Solo});
  RaceSnapshot& race = entry->second.closed.front();
  Standing& standing = race.standings.front();
  if (draw_below(4) != 0) {
    standing.game.score += draw_below(3);
    standing.game.board = start_game({}, ++standing.game.turn).board;
  }
  standing.sort_key = static_cast<int64_t>(standing.game.score);
  race.ended = draw_below(3) == 0;
  return race.ended ? std::move(open_solo_games_.extract(entry).mapped()) : entry->second;
}

}  // namespace race2048::server
