#include "shared/rules/board.h"

#include <algorithm>

namespace race2048 {

bool is_board_size(int size) { return std::ranges::contains(kBoardSizes, size); }

void Board::age_stones() { std::ranges::transform(get_cells(), cells_.begin(), age_stone); }

int Board::count_empty_cells() const {
  return static_cast<int>(std::ranges::count(get_cells(), kEmpty));
}

uint64_t Board::get_highest_tile() const {
  return get_tile_value(std::ranges::max(get_cells(), {}, get_tile_value));
}

uint64_t Board::get_tile_sum() const {
  uint64_t sum = 0;
  for (const Cell cell : get_cells()) sum += get_tile_value(cell);
  return sum;
}

}  // namespace race2048
