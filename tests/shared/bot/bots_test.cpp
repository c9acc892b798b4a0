#include <gmock/gmock.h>

#include <filesystem>
#include <numeric>
#include <random>

#include "shared/bot/bot.h"
#include "shared/bot/patterns.h"
#include "shared/bot/review.h"
#include "shared/rules/options.h"
#include "tests/support/boards.h"

namespace race2048 {
namespace {

std::vector<PlayedMove> play_bot_game(const BotLevel& level, const RaceOptions& options,
                                      uint32_t seed, size_t max_moves, uint64_t* score = nullptr) {
  const GameConfig config = make_game_config(options, make_test_seed(seed));
  Bot bot(level, seed);
  Game game = start_game(config, 0);
  std::vector<PlayedMove> moves;
  for (std::optional<Direction> move;
       moves.size() < max_moves && (move = bot.choose_move(game.board, config.rules));) {
    moves.push_back({game.board, *move});
    game = play_turn(config, game, *move).value();
  }
  if (score != nullptr) *score += game.score;
  return moves;
}

TEST(PackedBoards, SlideMatchesTheUnpackedSlide) {
  std::mt19937 random(2048);
  for (int count = 0; count < 5000; ++count) {
    Board board(4);
    for (int index = 0; index < 16; ++index)
      board[index] = static_cast<Cell>(random() % (count % 2 == 0 ? 4 : 12));
    for (const Direction direction : kDirections) {
      const PackedMoveTables::PackedSlideResult slide_result =
          PackedMoveTables::get_instance().slide_board(pack_board(board).value(), direction);
      ASSERT_EQ(slide_result.board, pack_board(slide_board(board, direction).board));
      ASSERT_EQ(slide_result.points, slide_board(board, direction).points);
    }
    ASSERT_EQ(count_cells(get_empty_cell_mask(pack_board(board).value())),
              board.count_empty_cells());
  }
}

TEST(PackedBoards, RejectStonesAndTilesThatCouldOverflow) {
  const Board huge = make_board({{32768, 32768, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 2}});
  EXPECT_FALSE(pack_board(huge));
  EXPECT_FALSE(
      pack_board(make_board({{kGridStone, 2, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}})));
  EXPECT_TRUE(find_best_move(huge, RuleSet::Classic, kExpert));
}

TEST(LearnedWeights, FileSizeMatchesTheStoredCountAndIsUnderEightMegabytes) {
  size_t stored_count = 0;
  for (size_t weight_index = 0; weight_index < kWeightCount; ++weight_index)
    stored_count += is_weight_stored(weight_index) ? 1 : 0;
  EXPECT_EQ(std::filesystem::file_size(RACE2048_SOURCE_DIR "/shared/bot/expert.weights"),
            2 * stored_count);
  EXPECT_LE(2 * stored_count, 8000000);
}

TEST(Bots, EachLevelOutscoresTheOneBelow) {
  uint64_t previous_level_result = 0;
  for (const BotLevel& level : kBotLevels) {
    uint64_t score = 0;
    for (uint32_t seed = 1; seed <= 4; ++seed) play_bot_game(level, {}, seed, SIZE_MAX, &score);
    EXPECT_GT(score, std::exchange(previous_level_result, score)) << level.key;
  }
  EXPECT_GT(previous_level_result / 4, 120000);
}

TEST(Bots, PlayEverySizeAndRuleSetWithMovesThatSlide) {
  for (const BotLevel& level : kBotLevels) {
    for (const int size : kBoardSizes) {
      for (const RuleSetInfo& rules : kRuleSets)
        EXPECT_GT(play_bot_game(level, {.rules = rules.kind, .size = size}, 1, 60).size(), 10);
    }
  }
}

TEST(Bots, MoveDelaysVaryAroundTheLevelMean) {
  for (const BotLevel& level : kBotLevels) {
    Bot bot(level, 1);
    std::vector<double> delays(1000);
    std::ranges::generate(delays, [&] {
      return Seconds(bot.generate_move_delay()).count() * level.moves_per_second;
    });
    EXPECT_NEAR(std::reduce(delays.begin(), delays.end()) / 1000, 1, 0.03);
    EXPECT_GT(std::ranges::max(delays) - std::ranges::min(delays), 0.4);
  }
}

TEST(Reviews, OrderTheFourLevelsByAccuracy) {
  for (const int size : {4, 3}) {
    double previous_level_result = 0;
    for (const BotLevel& level : kBotLevels) {
      Review review(RuleSet::Classic);
      for (uint32_t seed = 1; seed <= 3; ++seed) {
        for (const PlayedMove& move : play_bot_game(level, {.size = size}, seed, 250))
          review.evaluate_move(move);
      }
      std::cout << size << ' ' << level.key << ": " << review.get_accuracy() << "%\n";
      EXPECT_GT(review.get_accuracy(), std::exchange(previous_level_result, review.get_accuracy()))
          << level.key;
    }
  }
}

TEST(Reviews, AssignALowCostToASmallRisk) {
  const std::vector<PlayedMove> moves = play_bot_game(kExpert, {.size = 3}, 1, 100);
  Review review(RuleSet::Classic);
  for (const PlayedMove& move : moves) review.evaluate_move(move);
  ASSERT_EQ(moves.size(), 100);
  ASSERT_FALSE(review.get_mistakes().empty());
  EXPECT_LT(review.get_mistakes().front().cost, 0.5);
}

TEST(Reviews, ListALosingMoveFirstWithTheBestAlternative) {
  for (const Board& board :
       {make_board({{1024, 512, 256, 128}, {8, 16, 32, 64}, {32, 64, 4, 16}, {8, 0, 8, 32}}),
        make_board({{256, 128, 64}, {8, 16, 32}, {16, 0, 16}})}) {
    Review review(RuleSet::Classic);
    review.evaluate_move({board, find_best_move(board, RuleSet::Classic, kExpert).value()});
    review.evaluate_move({board, Direction::Down});
    ASSERT_FALSE(review.get_mistakes().empty());
    EXPECT_EQ(review.get_mistakes()[0].move_number, 2);
    EXPECT_THAT(review.get_mistakes()[0].best_direction,
                testing::AnyOf(Direction::Left, Direction::Right));
  }
}

}  // namespace
}  // namespace race2048
