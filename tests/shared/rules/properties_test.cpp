#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "shared/rules/board_text.h"
#include "shared/rules/game.h"
#include "tests/support/boards.h"

namespace race2048 {
namespace {

template <class Property>
void check_property(Property property) {
  setenv("RC_PARAMS", "seed=2048 max_success=500", 0);
  EXPECT_TRUE(rc::check(property));
}

// Uses few distinct cell values, so that merges are common.
Board generate_board() {
  Board board(*rc::gen::elementOf(kBoardSizes));
  const auto cells = *rc::gen::container<std::vector<int>>(
      board.get_cell_count(), rc::gen::element(0, 0, 1, 1, 2, 2, 3, 17, int{kStone}));
  for (int index = 0; index < board.get_cell_count(); ++index) board[index] = cells[index];
  return board;
}

Direction generate_direction() { return kDirections[*rc::gen::element(0, 1, 2, 3)]; }

template <class Source>
Board permute_cells(const Board& board, Source get_source_index) {
  const int size = board.get_size();
  Board result(size);
  for (int index = 0; index < size * size; ++index) {
    result[index] = board[get_source_index(index / size, index % size, size)];
  }
  return result;
}

Board rotate_clockwise(const Board& board) {
  return permute_cells(
      board, [](int row, int column, int size) { return (size - 1 - column) * size + row; });
}

Board mirror_board(const Board& board) {
  return permute_cells(
      board, [](int row, int column, int size) { return row * size + size - 1 - column; });
}

// The score for building every tile of `board` from 2s.
uint64_t compute_merge_score(const Board& board) {
  uint64_t total = 0;
  for (const Cell cell : board.get_cells())
    total += is_tile(cell) ? (cell - 1U) * get_tile_value(cell) : 0;
  return total;
}

TEST(RuleProperties, ASlideKeepsTheSumOfTilesAndTheNumberOfStones) {
  check_property([] {
    const Board before = generate_board();
    const Board after = slide_board(before, generate_direction()).board;
    RC_ASSERT(after.get_tile_sum() == before.get_tile_sum());
    RC_ASSERT(std::ranges::count(after.get_cells(), kStone) ==
              std::ranges::count(before.get_cells(), kStone));
  });
}

TEST(RuleProperties, SlideCommutesWithRotationAndMirroring) {
  check_property([] {
    const Board board = generate_board();
    const auto index = static_cast<size_t>(generate_direction());
    const SlideResult original = slide_board(board, kDirections[index]);
    const SlideResult rotated = slide_board(rotate_clockwise(board), kDirections[(index + 1) % 4]);
    const SlideResult flipped = slide_board(mirror_board(board), kDirections[(4 - index) % 4]);
    RC_ASSERT(rotated.board == rotate_clockwise(original.board) &&
              rotated.points == original.points);
    RC_ASSERT(flipped.board == mirror_board(original.board) && flipped.points == original.points);
  });
}

TEST(RuleProperties, ThePointsAreTheValuesOfTheMergedTiles) {
  check_property([] {
    const Board before = generate_board();
    const SlideResult slide_result = slide_board(before, generate_direction());
    RC_ASSERT(slide_result.points ==
              compute_merge_score(slide_result.board) - compute_merge_score(before));
  });
}

TEST(RuleProperties, TileMovesReconstructTheResult) {
  check_property([] {
    const Board before = generate_board();
    const Direction direction = generate_direction();
    Board rebuilt(before.get_size());
    for (const auto [from, to] : trace_slide(before, direction)) {
      rebuilt[to] = before[from] + (rebuilt[to] == kEmpty ? 0 : 1);
    }
    RC_ASSERT(rebuilt == slide_board(before, direction).board);
  });
}

TEST(RuleProperties, ABoardIsStuckExactlyWhenNoMoveChangesIt) {
  check_property([] {
    const Board board = generate_board();
    RC_ASSERT(is_stuck(board) == std::ranges::all_of(kDirections, [&](Direction direction) {
                return slide_board(board, direction).board == board;
              }));
  });
}

TEST(RuleProperties, BoardTextRoundTrips) {
  check_property([] {
    const Board board = generate_board();
    RC_ASSERT(*parse_board(format_board(board)) == board);
  });
}

TEST(RuleProperties, AGameAddsOnlyItsNewTilesAndScoresOnlyItsMerges) {
  check_property([] {
    const GameConfig config{*rc::gen::elementOf(kBoardSizes),
                            *rc::gen::arbitrary<bool>() ? RuleSet::Wild : RuleSet::Classic,
                            make_test_seed(*rc::gen::arbitrary<uint32_t>())};
    Game game = start_game(config, 0);
    for (int move = 0; move < 30; ++move) {
      const Direction direction = generate_direction();
      const SlideResult slide_result = slide_board(game.board, direction);
      const std::optional<Game> next = play_turn(config, game, direction);
      RC_ASSERT(next.has_value() == slide_result.moved);
      if (!next) continue;
      const int spawned = slide_result.board.count_empty_cells() - next->board.count_empty_cells();
      RC_ASSERT((config.rules == RuleSet::Classic ? spawned == 1 : spawned >= 0 && spawned <= 2));
      for (int index = 0; index < slide_result.board.get_cell_count(); ++index) {
        const Cell previous_cell = slide_result.board[index];
        RC_ASSERT((previous_cell == kEmpty ? next->board[index] <= 2
                                           : next->board[index] == previous_cell));
      }
      RC_ASSERT(next->score == game.score + slide_result.points && next->turn == game.turn + 1);
      game = *next;
    }
  });
}

}  // namespace
}  // namespace race2048
