#include "shared/bot/weights.h"

// Embedded in .rodata, which the kernel pages in on demand.
asm(".pushsection .rodata\n"
    "race2048_weights:\n"
    ".incbin \"" RACE2048_WEIGHTS
    "\"\n"
    ".popsection");
extern "C" const uint8_t race2048_weights[];

namespace race2048 {

const Weights& Weights::get_instance() {
  static const Weights weights;
  return weights;
}

Weights::Weights() : weights_(kWeightCount) {
  const uint8_t* next = race2048_weights;
  for (size_t index = 0; index < kWeightCount; ++index) {
    if (is_weight_stored(index)) {
      weights_[index] = static_cast<int16_t>(next[0] | next[1] << 8);
      next += 2;
    } else {
      // A 32768 tile uses the weight of a 16384 tile.
      weights_[index] = weights_[index - (get_empty_cell_mask(~index) & (kWeightsPerPattern - 1))];
    }
  }
}

}  // namespace race2048
