#include "shared/rules/seed.h"

#include <sodium.h>

namespace race2048 {

SeedHash hash_seed(const Seed& seed) {
  SeedHash hash;
  crypto_hash_sha256(hash.data(), seed.data(), seed.size());
  return hash;
}

TurnRng::TurnRng(const Seed& seed, uint32_t attempt, uint32_t turn) : seed_(seed) {
  for (size_t byte = 0; byte < 4; ++byte) {
    nonce_[byte] = static_cast<uint8_t>(attempt >> (8 * byte));
    nonce_[byte + 4] = static_cast<uint8_t>(turn >> (8 * byte));
  }
}

int TurnRng::generate_below(int bound) {
  // Rejection sampling: words past the last multiple of `bound` would cause modulo bias.
  constexpr uint64_t kWordRange = uint64_t{1} << 32;
  const uint64_t unbiased_limit = kWordRange - kWordRange % bound;
  uint32_t word = generate_word();
  while (word >= unbiased_limit) word = generate_word();
  return static_cast<int>(word % bound);
}

uint32_t TurnRng::generate_word() {
  const size_t offset = consumed_bytes_ % block_.size();
  if (offset == 0) {
    block_ = {};
    crypto_stream_chacha20_xor_ic(block_.data(), block_.data(), block_.size(), nonce_.data(),
                                  consumed_bytes_ / block_.size(), seed_.data());
  }
  consumed_bytes_ += 4;
  uint32_t word = 0;
  for (size_t byte = 0; byte < 4; ++byte) word |= uint32_t{block_[offset + byte]} << (8 * byte);
  return word;
}

}  // namespace race2048
