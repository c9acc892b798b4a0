// A race's secret seed, and the random number generator derived from it.
#pragma once

#include <cstdint>

#include "shared/base/bytes.h"

namespace race2048 {

using Seed = Bytes<32>;
using SeedHash = Bytes<32>;

// SHA-256. The server publishes it before a race as a commitment to the seed.
SeedHash hash_seed(const Seed& seed);

// The random numbers of one turn: the ChaCha20 stream keyed by the seed, with (attempt, turn) as
// its nonce. Stored races depend on every detail, so test vectors pin it.
class TurnRng {
 public:
  TurnRng(const Seed& seed, uint32_t attempt, uint32_t turn);

  // Uniform in [0, bound).
  int generate_below(int bound);

 private:
  uint32_t generate_word();

  Seed seed_;
  Bytes<8> nonce_{};
  Bytes<64> block_{};
  size_t consumed_bytes_ = 0;
};

}  // namespace race2048
