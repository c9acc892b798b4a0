// The board and its cells.
#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <span>

namespace race2048 {

// Empty, the exponent of a tile, or a stone.
using Cell = uint8_t;

inline constexpr Cell kEmpty = 0;
inline constexpr Cell kStone = 128;  // Permanent. kStone + n expires after n moves.
inline constexpr Cell kStoneLifetime = 12;
// Unreachable in play, and low enough that the points of any one move fit in 64 bits.
inline constexpr Cell kMaxExponent = 56;

constexpr bool is_stone(Cell cell) { return cell >= kStone; }
constexpr bool is_tile(Cell cell) { return cell != kEmpty && !is_stone(cell); }
// Returns `cell` after one move: a temporary stone's remaining lifetime decreases by 1.
constexpr Cell age_stone(Cell cell) {
  return cell <= kStone ? cell : cell == kStone + 1 ? kEmpty : cell - 1;
}
constexpr uint64_t get_tile_value(Cell cell) { return is_tile(cell) ? uint64_t{1} << cell : 0; }

inline constexpr std::array kBoardSizes{3, 4, 5, 6, 8};
inline constexpr int kMaxCells = 64;

bool is_board_size(int size);

// Cells are numbered row by row from the top left.
class Board {
 public:
  Board() = default;
  explicit Board(int size) : size_(static_cast<uint8_t>(size)) { assert(is_board_size(size)); }

  int get_size() const { return size_; }
  int get_cell_count() const { return size_ * size_; }
  Cell operator[](int index) const { return cells_[index]; }
  Cell& operator[](int index) { return cells_[index]; }
  std::span<const Cell> get_cells() const { return std::span(cells_).first(get_cell_count()); }

  void age_stones();
  int count_empty_cells() const;
  uint64_t get_highest_tile() const;
  uint64_t get_tile_sum() const;

  bool operator==(const Board&) const = default;

 private:
  std::array<Cell, kMaxCells> cells_{};
  uint8_t size_ = 4;
};

}  // namespace race2048
