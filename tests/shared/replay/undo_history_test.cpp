#include "shared/replay/undo_history.h"

#include <gtest/gtest.h>

#include <random>

#include "tests/support/boards.h"

namespace race2048 {
namespace {

TEST(UndoHistory, EqualsAStackOfWholeGamesAcrossCheckpoints) {
  const GameConfig config{.size = 8, .seed = make_test_seed(1)};
  std::mt19937 random(1);
  UndoHistory history;
  std::vector<Game> expected_games;
  Game game = start_game(config, 0);
  for (const size_t target_size : {1500, 1024, 1025, 255, 257, 256, 800, 0, 600, 1}) {
    while (expected_games.size() < target_size) {
      const Direction direction = kDirections[random() % kDirections.size()];
      const auto next = play_turn(config, game, direction);
      if (!next) continue;
      history.push_move(game, direction);
      expected_games.push_back(std::exchange(game, *next));
    }
    for (; expected_games.size() > target_size; expected_games.pop_back()) {
      game = history.pop_move(config);
      ASSERT_TRUE(game == expected_games.back()) << "move_count=" << expected_games.size();
    }
    EXPECT_EQ(history.is_empty(), target_size == 0);
  }
}

}  // namespace
}  // namespace race2048
