// Parses and formats server addresses.
#pragma once

#include <string>
#include <string_view>

#include "shared/base/result.h"
#include "shared/wire/limits.h"

namespace race2048 {

struct Address {
  std::string host = "127.0.0.1";
  uint16_t port = kDefaultPort;

  bool is_loopback() const;
  bool operator==(const Address&) const = default;
};

// HOST, HOST:PORT, an IPv6 address, or [IPv6]:PORT.
Result<Address> parse_address(std::string_view input);

// Omits the port if it is kDefaultPort.
std::string format_address(const Address& address);
std::string format_host_and_port(const Address& address);

}  // namespace race2048
