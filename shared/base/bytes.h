// Fixed-size byte strings: seeds, keys and random ids.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace race2048 {

template <size_t N>
using Bytes = std::array<uint8_t, N>;

template <size_t N>
std::string to_string(const Bytes<N>& bytes) {
  return {bytes.begin(), bytes.end()};
}

// Returns std::nullopt if the size of `raw` differs from the size of `Array`.
template <class Array>
std::optional<Array> to_bytes(std::string_view raw) {
  Array bytes;
  if (raw.size() != bytes.size()) return std::nullopt;
  std::ranges::copy(raw, bytes.begin());
  return bytes;
}

std::string to_hex(std::string_view raw);
// Skips whitespace. Returns an empty string if any other character is not a hex digit.
std::string from_hex(std::string_view hex);

}  // namespace race2048
