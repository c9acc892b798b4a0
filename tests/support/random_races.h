// A seeded history of races of every kind that the store classifies differently.
#pragma once

#include <random>

#include "tests/support/store_client.h"

namespace race2048::server {

class RandomRaces {
 public:
  RandomRaces(StoreClient& client, uint32_t seed, size_t player_count);

  // Writes one race, or one checkpoint of a solo game, and advances `client.now`.
  void write_next_race(StoreClient& client);

 private:
  uint32_t draw_below(size_t limit) { return static_cast<uint32_t>(random_() % limit); }
  RaceBatch make_multiplayer_race();
  RaceBatch make_solo_checkpoint(const Player& player);

  std::mt19937 random_;
  std::vector<Player> players_;
  std::map<PlayerId, RaceBatch> open_solo_games_;
};

}  // namespace race2048::server
