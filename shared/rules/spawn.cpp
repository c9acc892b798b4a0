#include "shared/rules/spawn.h"

#include <numeric>

namespace race2048 {
namespace {

// A uniform permutation of the cell indices, shuffled lazily. It does not depend on the board, so
// players with similar boards get their tiles in the same cells.
class CellPermutation {
 public:
  explicit CellPermutation(int cell_count) : count_(cell_count) { std::ranges::iota(cells_, 0); }

  int get_next_index(TurnRng& rng) {
    std::swap(cells_[position_], cells_[position_ + rng.generate_below(count_ - position_)]);
    return cells_[position_++];
  }

 private:
  std::array<uint8_t, kMaxCells> cells_{};
  int count_;
  int position_ = 0;
};

Cell generate_tile(RuleSet rules, TurnRng& rng) {
  return rng.generate_below(get_four_tile_odds(rules)) == 0 ? 2 : 1;
}

void place_tile(Board& board, RuleSet rules, TurnRng& rng) {
  fill_first_empty_cell(board, generate_tile(rules, rng), rng);
}

void spawn_wild_tiles(Board& board, RuleSet rules, TurnRng& rng) {
  CellPermutation permutation(board.get_cell_count());
  for (int try_count = 0; try_count < 2; ++try_count) {
    const Cell tile = generate_tile(rules, rng);
    Cell& cell = board[permutation.get_next_index(rng)];
    if (cell == kEmpty) cell = tile;
  }
}

}  // namespace

void fill_first_empty_cell(Board& board, Cell value, TurnRng& rng) {
  CellPermutation permutation(board.get_cell_count());
  for (int try_count = 0; try_count < board.get_cell_count(); ++try_count) {
    Cell& cell = board[permutation.get_next_index(rng)];
    if (cell == kEmpty) {
      cell = value;
      return;
    }
  }
}

Board make_initial_board(int size, RuleSet rules, TurnRng rng) {
  Board board(size);
  const int tile_count = rules == RuleSet::Classic ? 2 : 2 + rng.generate_below(2);
  for (int placed = 0; placed < tile_count; ++placed) place_tile(board, rules, rng);
  return board;
}

void spawn_tiles(Board& board, RuleSet rules, TurnRng rng) {
  if (rules == RuleSet::Classic) {
    place_tile(board, rules, rng);
  } else {
    spawn_wild_tiles(board, rules, rng);
  }
}

}  // namespace race2048
