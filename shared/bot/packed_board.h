// A 4×4 board in one word, for the search. Its moves are tables that the slide rule generates.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>

#include "shared/rules/slide.h"

namespace race2048 {

// Four bits a cell, with the top left in the lowest.
using PackedBoard = uint64_t;

// Returns std::nullopt if `board` is not 4×4, has a stone, or could overflow a 4-bit cell.
std::optional<PackedBoard> pack_board(const Board& board);

constexpr PackedBoard transpose_board(PackedBoard board) {
  const auto swap_bits = [](PackedBoard bits, PackedBoard lower, int distance) {
    const PackedBoard differing = (bits ^ bits >> distance) & lower;
    return bits ^ differing ^ differing << distance;
  };
  return swap_bits(swap_bits(board, 0x0000F0F00000F0F0, 12), 0x00000000FF00FF00, 24);
}

// The lowest bit of each empty cell.
constexpr PackedBoard get_empty_cell_mask(PackedBoard board) {
  board |= board >> 2;
  return ~(board | board >> 1) & 0x1111111111111111;
}

constexpr int count_cells(PackedBoard cells) {
  // A board in play has at most 15 empty cells, so the sum fits in the top four bits.
  return static_cast<int>(cells * 0x1111111111111111 >> 60);
}

// Returns the set bit of `cells` at the zero-based `index`.
constexpr PackedBoard get_nth_cell(PackedBoard cells, int index) {
  for (; index > 0; --index) cells &= cells - 1;
  return cells & -cells;
}

class PackedMoveTables {
 public:
  struct PackedSlideResult {
    PackedBoard board = 0;
    uint32_t points = 0;
  };

  // Built on first use.
  static const PackedMoveTables& get_instance();

  PackedSlideResult slide_board(PackedBoard board, Direction direction) const {
    const bool is_vertical = direction == Direction::Up || direction == Direction::Down;
    const Rows& rows =
        direction == Direction::Up || direction == Direction::Left ? to_start_ : to_end_;
    if (is_vertical) board = transpose_board(board);
    PackedSlideResult result;
    for (int shift = 0; shift < 64; shift += 16) {
      const Row row = rows[board >> shift & 0xFFFF];
      result.board |= PackedBoard{row.cells} << shift;
      result.points += 4U * row.quarter_points;
    }
    if (is_vertical) result.board = transpose_board(result.board);
    return result;
  }

 private:
  struct Row {
    uint16_t cells;
    uint16_t quarter_points;
  };
  using Rows = std::array<Row, 1 << 16>;

  PackedMoveTables();

  Rows to_start_{};
  Rows to_end_{};
};

}  // namespace race2048
