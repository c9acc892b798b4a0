#include <gmock/gmock.h>

#include <numeric>

#include "shared/rules/game.h"
#include "tests/support/boards.h"

namespace race2048 {
namespace {

constexpr int kTrialCount = 20000;

Seed make_sequential_seed() {
  Seed seed;
  std::ranges::iota(seed, 0);
  return seed;
}

Board spawn_on_copy(Board board, RuleSet rules, uint32_t turn) {
  spawn_tiles(board, rules, TurnRng(make_sequential_seed(), 0, turn));
  return board;
}

// Within four standard deviations.
void expect_frequency(int count, int trials, double probability) {
  EXPECT_NEAR(count, trials * probability, 4 * std::sqrt(trials * probability * (1 - probability)));
}

// The vectors come from a separate implementation of docs/rules.md, on OpenSSL's ChaCha20.
TEST(Dice, MatchesTheTestVectorAcrossABlockBoundary) {
  TurnRng rng(make_sequential_seed(), 3, 7);
  for (const int expected : {834, 500, 681, 305, 208, 816, 423, 110, 779, 896,
                             3,   287, 625, 445, 634, 168, 960, 511, 256, 23}) {
    EXPECT_EQ(rng.generate_below(1000), expected);
  }
  EXPECT_EQ(to_hex(to_string(hash_seed(make_sequential_seed()))),
            "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd");
}

TEST(Spawn, MatchesItsTestVectors) {
  Board classic = start_game({4, RuleSet::Classic, make_sequential_seed()}, 0).board;
  Board wild = start_game({4, RuleSet::Wild, make_sequential_seed()}, 0).board;
  EXPECT_EQ(classic, make_board({{0, 0, 0, 0}, {0, 0, 0, 0}, {2, 2, 0, 0}, {0, 0, 0, 0}}));
  EXPECT_EQ(wild, make_board({{0, 0, 4, 0}, {0, 0, 0, 0}, {0, 0, 4, 0}, {0, 2, 0, 0}}));
  for (uint32_t turn = 1; turn <= 8; ++turn) {
    classic = spawn_on_copy(classic, RuleSet::Classic, turn);
    wild = spawn_on_copy(wild, RuleSet::Wild, turn);
  }
  EXPECT_EQ(classic, make_board({{4, 2, 2, 2}, {2, 4, 2, 0}, {2, 2, 2, 0}, {0, 0, 0, 0}}));
  EXPECT_EQ(wild, make_board({{2, 2, 4, 0}, {4, 4, 4, 0}, {4, 0, 4, 4}, {2, 2, 2, 0}}));
}

TEST(Spawn, ClassicIsUniformOverEmptyCellsWithOneFourInTenOnEverySize) {
  for (const int size : kBoardSizes) {
    Board board(size);
    for (int index = 0; index < board.get_cell_count(); index += 3) board[index] = 5;
    std::vector<int> hits(board.get_cell_count());
    int four_count = 0;
    for (int turn = 0; turn < kTrialCount; ++turn) {
      const Board after = spawn_on_copy(board, RuleSet::Classic, turn);
      const auto index = std::ranges::mismatch(board.get_cells(), after.get_cells()).in1 -
                         board.get_cells().begin();
      ++hits.at(index);
      four_count += after.get_cells()[index] == 2 ? 1 : 0;
    }
    expect_frequency(four_count, kTrialCount, 0.1);
    for (int index = 0; index < board.get_cell_count(); ++index) {
      expect_frequency(hits[index], kTrialCount,
                       board[index] == kEmpty ? 1.0 / board.count_empty_cells() : 0);
    }
  }
}

TEST(Spawn, WildTriesTwoCellsOfTheWholeBoardWithHalfFours) {
  const Board board = make_board({{8, 8, 8, 8}, {8, 8, 8, 8}, {0, 0, 0, 0}, {0, 0, 0, 0}});
  std::array<int, 3> by_count{};
  int four_count = 0;
  for (int turn = 0; turn < kTrialCount; ++turn) {
    const Board after = spawn_on_copy(board, RuleSet::Wild, turn);
    ++by_count.at(board.count_empty_cells() - after.count_empty_cells());
    four_count += static_cast<int>(std::ranges::count(after.get_cells(), 2));
  }
  expect_frequency(by_count[0], kTrialCount, 8.0 / 16 * 7 / 15);
  expect_frequency(by_count[2], kTrialCount, 8.0 / 16 * 7 / 15);
  expect_frequency(four_count, by_count[1] + 2 * by_count[2], 0.5);
}

TEST(Spawn, ClassicOpensWithTwoTilesAndWildWithTwoOrThree) {
  int three_tile_count = 0;
  for (int attempt = 0; attempt < 2000; ++attempt) {
    EXPECT_EQ(start_game({4, RuleSet::Classic, make_sequential_seed()}, attempt)
                  .board.count_empty_cells(),
              14);
    const int empty =
        start_game({4, RuleSet::Wild, make_sequential_seed()}, attempt).board.count_empty_cells();
    EXPECT_THAT(empty, testing::AnyOf(13, 14));
    three_tile_count += empty == 13 ? 1 : 0;
  }
  expect_frequency(three_tile_count, 2000, 0.5);
}

TEST(Spawn, BoardsThatDifferInOneCellMostlyGetTheSameTile) {
  const Board one = make_board({{8, 8, 8, 8}, {8, 8, 8, 8}, {0, 0, 0, 0}, {0, 0, 0, 0}});
  const Board other = make_board({{8, 8, 8, 8}, {8, 8, 8, 8}, {8, 0, 0, 0}, {0, 0, 0, 0}});
  int match_count = 0;
  for (int turn = 0; turn < kTrialCount; ++turn) {
    Board after = spawn_on_copy(one, RuleSet::Classic, turn);
    after[8] = other[8];
    match_count += after == spawn_on_copy(other, RuleSet::Classic, turn) ? 1 : 0;
  }
  expect_frequency(match_count, kTrialCount, 7.0 / 8);
}

TEST(Game, AMoveIntoAWallChangesNeitherTheGameNorItsNextTile) {
  const GameConfig config{3, RuleSet::Classic, make_sequential_seed()};
  const Game game{.board = make_board({{2, 0, 0}, {4, 0, 0}, {0, 0, 0}}), .score = 4, .turn = 5};
  EXPECT_FALSE(play_turn(config, game, Direction::Left));
  EXPECT_EQ(play_turn(config, game, Direction::Right).value().board,
            spawn_on_copy(make_board({{0, 0, 2}, {0, 0, 4}, {0, 0, 0}}), RuleSet::Classic, 6));
}

}  // namespace
}  // namespace race2048
