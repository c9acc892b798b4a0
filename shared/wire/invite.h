// Room codes, and the links that carry one along with a server's address.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "shared/base/bytes.h"
#include "shared/base/result.h"
#include "shared/wire/address.h"

namespace race2048 {

inline constexpr size_t kRoomCodeLength = 6;

// The alphabet omits vowels, so that codes form no words, and confusable characters.
std::string make_room_code(const Bytes<8>& random);

// Ignores letter case, spaces and dashes. Returns std::nullopt if `input` is not a valid code.
std::optional<std::string> parse_room_code(std::string_view input);

struct Invite {
  Address address;
  std::string code;  // Empty if only an address was given.
};

// Accepts ADDRESS or ADDRESS/r/CODE. Ignores a URL scheme, which chat programs prepend.
Result<Invite> parse_invite(std::string_view input);

std::string format_invite(const Invite& invite);

// `server` is an address, or a base URL such as http://192.168.1.20:2048.
std::string make_invite_link(std::string_view server, std::string_view code);
// Returns http://HOST:PORT for `address`.
std::string make_base_url(const Address& address);
// Accepts http[s]://HOST[:PORT], and normalises it to the form of an Origin header.
Result<std::string> parse_base_url(std::string_view input);

}  // namespace race2048
