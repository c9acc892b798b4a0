// The learned evaluation of 4×4 boards. tests/train makes its weights.
#pragma once

#include <vector>

#include "shared/bot/patterns.h"

namespace race2048 {

class Weights {
 public:
  // Unpacks the weights on first use, so they use no memory until then.
  static const Weights& get_instance();

  // Returns the expected future points of `board`, which is after a slide and before its spawn.
  float evaluate_board(PackedBoard board) const {
    int steps = 0;
    for_each_weight(board, [&](size_t index) { steps += weights_[index]; });
    return kPointsPerStep * static_cast<float>(steps);
  }

 private:
  Weights();

  std::vector<int16_t> weights_;
};

}  // namespace race2048
