#include "shared/wire/identity.h"

#include <sodium.h>

namespace race2048 {
namespace {

const uint8_t* to_byte_pointer(std::string_view text) {
  return reinterpret_cast<const uint8_t*>(text.data());
}

// The prefix provides domain separation: the signature is not valid in any other protocol.
std::string make_sign_in_payload(std::string_view server_id, std::string_view challenge) {
  return std::string("race2048 sign-in").append(server_id).append(challenge);
}

}  // namespace

Identity::Identity(const KeySeed& seed) {
  crypto_sign_seed_keypair(public_key_.data(), secret_key_.data(), seed.data());
}

Identity Identity::derive_identity(std::string_view label) const {
  KeySeed seed;
  crypto_generichash(seed.data(), seed.size(), to_byte_pointer(label), label.size(),
                     secret_key_.data(), secret_key_.size());
  return Identity(seed);
}

std::string Identity::sign_challenge(std::string_view server_id, std::string_view challenge) const {
  const std::string text = make_sign_in_payload(server_id, challenge);
  Bytes<crypto_sign_BYTES> signature;
  crypto_sign_detached(signature.data(), nullptr, to_byte_pointer(text), text.size(),
                       secret_key_.data());
  return to_string(signature);
}

std::string derive_token_key(const Bytes<32>& token) {
  Bytes<32> hash;
  crypto_generichash(hash.data(), hash.size(), token.data(), token.size(), nullptr, 0);
  return "token " + to_string(hash);
}

bool is_valid_signature(std::string_view public_key, std::string_view signature,
                        std::string_view server_id, std::string_view challenge) {
  const std::string text = make_sign_in_payload(server_id, challenge);
  return public_key.size() == crypto_sign_PUBLICKEYBYTES && signature.size() == crypto_sign_BYTES &&
         crypto_sign_verify_detached(to_byte_pointer(signature), to_byte_pointer(text), text.size(),
                                     to_byte_pointer(public_key)) == 0;
}

}  // namespace race2048
