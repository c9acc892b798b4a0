#include "tests/support/boards.h"

#include <bit>

#include "shared/rules/board_text.h"

namespace race2048 {

Board make_board(std::initializer_list<std::initializer_list<int64_t>> rows) {
  Board board(static_cast<int>(rows.size()));
  int index = 0;
  for (const auto& row : rows) {
    assert(row.size() == rows.size());
    for (const int64_t value : row) {
      if (value == kGridStone) board[index] = kStone;
      if (value > 0) board[index] = std::countr_zero(static_cast<uint64_t>(value));
      ++index;
    }
  }
  return board;
}

Seed make_test_seed(uint32_t number) {
  Seed seed{};
  for (size_t byte = 0; byte < 4; ++byte) seed[byte] = static_cast<uint8_t>(number >> (8 * byte));
  return seed;
}

std::ostream& operator<<(std::ostream& out, const Board& board) {
  return out << format_board(board);
}

}  // namespace race2048
