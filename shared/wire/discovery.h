// The LAN discovery request format, shared by client and server.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace race2048 {

// Pads the datagram to kDatagramBytes, because a response is never longer than its request.
std::string encode_discovery_request(uint64_t token);

// Returns the token to echo, or std::nullopt if `datagram` is not a discovery request.
std::optional<uint64_t> decode_discovery_request(std::string_view datagram);

}  // namespace race2048
