#include "shared/bot/packed_board.h"

#include <algorithm>

namespace race2048 {
namespace {

constexpr Cell kMaxPackedExponent = 15;

}  // namespace

std::optional<PackedBoard> pack_board(const Board& board) {
  if (board.get_size() != 4 || std::ranges::any_of(board.get_cells(), is_stone))
    return std::nullopt;
  if (board.get_tile_sum() >= get_tile_value(kMaxPackedExponent + 1) - 64) return std::nullopt;
  PackedBoard packed = 0;
  for (int index = 0; index < board.get_cell_count(); ++index)
    packed |= PackedBoard{board[index]} << 4 * index;
  return packed;
}

const PackedMoveTables& PackedMoveTables::get_instance() {
  static const PackedMoveTables moves;
  return moves;
}

PackedMoveTables::PackedMoveTables() {
  for (uint32_t cells = 0; cells < to_start_.size(); ++cells) {
    Board board(4);
    for (int column = 0; column < 4; ++column)
      board[column] = cells >> 4 * column & kMaxPackedExponent;
    const auto compute_row = [&](Direction direction) {
      const SlideResult slide_result = race2048::slide_board(board, direction);
      Row row{0, static_cast<uint16_t>(slide_result.points / 4)};
      for (int column = 0; column < 4; ++column)
        row.cells |= std::min(slide_result.board[column], kMaxPackedExponent) << 4 * column;
      return row;
    };
    to_start_[cells] = compute_row(Direction::Left);
    to_end_[cells] = compute_row(Direction::Right);
  }
}

}  // namespace race2048
