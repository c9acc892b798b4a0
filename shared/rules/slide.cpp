#include "shared/rules/slide.h"

#include <algorithm>

namespace race2048 {
namespace {

// The order in which to visit cells, so that every line starts at the edge that it slides to.
struct TraversalOrder {
  int first_index;
  int cell_stride;
  int line_stride;
};

TraversalOrder get_traversal_order(int size, Direction direction) {
  const std::array<TraversalOrder, 4> by_direction{{
      {0, size, 1},
      {size - 1, -1, size},
      {size * (size - 1), -size, 1},
      {0, 1, size},
  }};
  return by_direction[static_cast<size_t>(direction)];
}

template <class OnTileMove>
SlideResult slide_with_callback(const Board& board, Direction direction, OnTileMove on_tile_move) {
  const int size = board.get_size();
  const TraversalOrder order = get_traversal_order(size, direction);
  SlideResult result{.board = Board(size)};
  for (int line = 0; line < size; ++line) {
    const int edge_index = order.first_index + line * order.line_stride;
    int to = edge_index - order.cell_stride;
    Cell merge_candidate = kEmpty;
    for (int step = 0, from = edge_index; step < size; ++step, from += order.cell_stride) {
      const Cell cell = board[from];
      if (cell == kEmpty) continue;
      if (cell == merge_candidate) {
        result.points += get_tile_value(++result.board[to]);
        result.largest_merge = std::max(result.largest_merge, result.board[to]);
        merge_candidate = kEmpty;
      } else {
        to += order.cell_stride;
        result.board[to] = cell;
        merge_candidate = is_stone(cell) ? kEmpty : cell;
      }
      result.moved |= from != to;
      on_tile_move(TileMove{from, to});
    }
  }
  return result;
}

}  // namespace

std::string_view get_direction_name(Direction direction) {
  constexpr std::array kNames{"up", "right", "down", "left"};
  return kNames[static_cast<size_t>(direction)];
}

SlideResult slide_board(const Board& board, Direction direction) {
  return slide_with_callback(board, direction, [](TileMove) {});
}

std::vector<TileMove> trace_slide(const Board& board, Direction direction) {
  std::vector<TileMove> tile_moves;
  tile_moves.reserve(board.get_cell_count());
  slide_with_callback(board, direction,
                      [&](TileMove tile_move) { tile_moves.push_back(tile_move); });
  return tile_moves;
}

bool is_stuck(const Board& board) {
  // A board with an empty cell always has a legal move, unless every cell is empty.
  const int empty_count = board.count_empty_cells();
  if (empty_count > 0) return empty_count == board.get_cell_count();
  return std::ranges::none_of(
      kDirections, [&](Direction direction) { return slide_board(board, direction).moved; });
}

}  // namespace race2048
