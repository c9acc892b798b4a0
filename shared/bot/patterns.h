// The n-tuple network for 4×4 boards: 5 patterns of 5 cells, each in all 8 symmetries. Every
// combination of a pattern's cell values has a weight. A board's value is the sum of 40 weights.
#pragma once

#include <cstddef>

#include "shared/bot/packed_board.h"

namespace race2048 {

inline constexpr uint32_t kPatternCount = 5;
inline constexpr uint32_t kWeightsPerPattern = 1 << 20;
inline constexpr size_t kWeightCount = size_t{kPatternCount} * kWeightsPerPattern;

// The weights file holds each weight for which is_weight_stored() is true, in index order, as a
// little-endian int16 in units of this many points.
inline constexpr float kPointsPerStep = 4;

// Omitting combinations with a 32768 tile, which are rare in training, keeps the file under 8 MB.
constexpr bool is_weight_stored(size_t weight_index) {
  return (get_empty_cell_mask(~weight_index) & (kWeightsPerPattern - 1)) == 0;
}

template <class Visit>
void for_each_weight(PackedBoard board, Visit visit) {
  const auto flip_horizontally = [](PackedBoard bits) {
    bits = (bits & 0x0F0F0F0F0F0F0F0F) << 4 | (bits >> 4 & 0x0F0F0F0F0F0F0F0F);
    return (bits & 0x00FF00FF00FF00FF) << 8 | (bits >> 8 & 0x00FF00FF00FF00FF);
  };
  const auto flip_vertically = [](PackedBoard bits) {
    return std::rotl((bits & 0x0000FFFF0000FFFF) << 16 | (bits >> 16 & 0x0000FFFF0000FFFF), 32);
  };
  const auto visit_patterns = [&](PackedBoard bits) {
    // A row and the first cell of the next: on the edge, and one row in.
    visit(bits & 0xFFFFF);
    visit(kWeightsPerPattern + (bits >> 16 & 0xFFFFF));
    // Three cells over two: in the corner, one row in, and with the two moved over.
    visit(2 * PackedBoard{kWeightsPerPattern} + ((bits & 0xFFF) | (bits >> 4 & 0xFF000)));
    visit(3 * PackedBoard{kWeightsPerPattern} + ((bits >> 16 & 0xFFF) | (bits >> 20 & 0xFF000)));
    visit(4 * PackedBoard{kWeightsPerPattern} + ((bits & 0xFFF) | (bits >> 8 & 0xFF000)));
  };
  for (const PackedBoard oriented : {board, transpose_board(board)}) {
    for (const PackedBoard bits : {oriented, flip_horizontally(oriented)}) {
      visit_patterns(bits);
      visit_patterns(flip_vertically(bits));
    }
  }
}

}  // namespace race2048
