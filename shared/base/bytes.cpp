#include "shared/base/bytes.h"

#include <sodium.h>

namespace race2048 {

std::string to_hex(std::string_view raw) {
  std::string hex(raw.size() * 2, '\0');
  sodium_bin2hex(hex.data(), hex.size() + 1, reinterpret_cast<const uint8_t*>(raw.data()),
                 raw.size());
  return hex;
}

std::string from_hex(std::string_view hex) {
  std::string raw(hex.size() / 2, '\0');
  size_t size = 0;
  const int failed = sodium_hex2bin(reinterpret_cast<uint8_t*>(raw.data()), raw.size(), hex.data(),
                                    hex.size(), " \t\r\n", &size, nullptr);
  raw.resize(failed != 0 ? 0 : size);
  return raw;
}

}  // namespace race2048
