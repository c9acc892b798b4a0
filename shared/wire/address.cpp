#include "shared/wire/address.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <format>

#include "shared/base/translate.h"
#include "shared/wire/names.h"

namespace race2048 {
namespace {

bool is_host_character(unsigned char c) {
  return std::isalnum(c) != 0 || std::string_view(".-_:%").contains(static_cast<char>(c));
}

}  // namespace

bool Address::is_loopback() const {
  return host.starts_with("127.") || host == "::1" || host == "localhost";
}

Result<Address> parse_address(std::string_view input) {
  const Failure malformed{tr("An address looks like 192.168.1.20, my-laptop or my-laptop:20480.")};
  const auto normalised = normalise_name(input, limits::kMaxAddressLength);
  if (!normalised) return malformed;
  // Folding also converts an IME's full-width digits and colons to ASCII.
  const std::string text = make_name_key(*normalised);
  if (const size_t space = normalised->find(' '); space != std::string::npos &&
                                                  (*normalised)[space - 1] != ':' &&
                                                  (*normalised)[space + 1] != ':') {
    return malformed;
  }

  std::string_view host = text;
  Address address;
  const size_t colon = host.rfind(':');
  if (colon != std::string_view::npos && (host.find(':') == colon || host[colon - 1] == ']')) {
    const std::string_view port = host.substr(colon + 1);
    const auto [end, error] = std::from_chars(port.begin(), port.end(), address.port);
    if (error != std::errc() || end != port.end() || address.port == 0) {
      return host.contains('/')
                 ? malformed
                 : Failure{tr("The port after the colon must be a number from 1 to 65535.")};
    }
    host = host.substr(0, colon);
  }
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  if (host.empty() || !std::ranges::all_of(host, is_host_character)) return malformed;
  address.host = host;
  return address;
}

std::string format_address(const Address& address) {
  return address.port == kDefaultPort ? address.host : format_host_and_port(address);
}

std::string format_host_and_port(const Address& address) {
  const bool ipv6 = address.host.contains(':');
  return ipv6 ? std::format("[{}]:{}", address.host, address.port)
              : std::format("{}:{}", address.host, address.port);
}

}  // namespace race2048
