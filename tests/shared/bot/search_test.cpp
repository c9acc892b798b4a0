#include "shared/bot/search.h"

#include <gtest/gtest.h>

#include "shared/bot/bot.h"
#include "shared/rules/game.h"
#include "tests/support/boards.h"

namespace race2048 {
namespace {

TEST(Search, FindsNothingOnAStuckBoardAndALegalMoveOtherwise) {
  EXPECT_FALSE(find_best_move(make_board({{2, 4, 2}, {4, 2, 4}, {2, 4, 2}}), RuleSet::Classic, 2));
  const Board board = make_board({{2, 4, 2}, {8, 16, 8}, {0, 0, 0}});
  EXPECT_EQ(find_best_move(board, RuleSet::Classic, 3), Direction::Down);
}

TEST(Search, TheDefaultLevelUsuallyMakesTheDefaultGoalOnItsFirstBoard) {
  int success_count = 0;
  for (uint32_t seed_index = 0; seed_index < 20; ++seed_index) {
    const GameConfig config{.seed = make_test_seed(seed_index)};
    Game game = start_game(config, 0);
    while (game.board.get_highest_tile() < 512 && !is_stuck(game.board)) {
      game = play_turn(config, game, find_best_move(game.board, config.rules, kHard.depth).value())
                 .value();
    }
    success_count += game.board.get_highest_tile() >= 512 ? 1 : 0;
  }
  EXPECT_GE(success_count, 18);
}

}  // namespace
}  // namespace race2048
