// A player's identity is an Ed25519 key pair, authenticated by signing the server's challenge.
#pragma once

#include <string>
#include <string_view>

#include "shared/base/bytes.h"

namespace race2048 {

using KeySeed = Bytes<32>;

class Identity {
 public:
  explicit Identity(const KeySeed& seed);

  // Derives a distinct, deterministic identity for each `label`.
  Identity derive_identity(std::string_view label) const;

  std::string get_public_key() const { return to_string(public_key_); }
  std::string sign_challenge(std::string_view server_id, std::string_view challenge) const;

 private:
  Bytes<32> public_key_{};
  Bytes<64> secret_key_{};
};

// Returns a prefixed hash of a browser's `token`, used in place of a public key. It is longer than
// a public key, so the two cannot collide.
std::string derive_token_key(const Bytes<32>& token);

bool is_valid_signature(std::string_view public_key, std::string_view signature,
                        std::string_view server_id, std::string_view challenge);

}  // namespace race2048
