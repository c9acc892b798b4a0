// The slide rule: the only place where tiles move and merge.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "shared/rules/board.h"

namespace race2048 {

enum class Direction : uint8_t { Up, Right, Down, Left };

inline constexpr std::array kDirections{Direction::Up, Direction::Right, Direction::Down,
                                        Direction::Left};

std::string_view get_direction_name(Direction direction);

struct SlideResult {
  Board board;  // Before any new tile.
  uint64_t points = 0;
  bool moved = false;
  Cell largest_merge = kEmpty;
};

SlideResult slide_board(const Board& board, Direction direction);

// One tile's source and destination cell indices. Two merged tiles share a destination.
struct TileMove {
  int from = 0;
  int to = 0;

  bool operator==(const TileMove&) const = default;
};

// Returns one entry per tile or stone, including those that do not move.
std::vector<TileMove> trace_slide(const Board& board, Direction direction);

bool is_stuck(const Board& board);

}  // namespace race2048
