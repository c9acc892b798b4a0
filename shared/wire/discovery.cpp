#include "shared/wire/discovery.h"

#include "proto/discovery.pb.h"
#include "shared/wire/framing.h"
#include "shared/wire/limits.h"

namespace race2048 {
namespace {

constexpr const char* kGameId = "race2048";
constexpr size_t kPaddingHeaderBytes = 3;

}  // namespace

std::string encode_discovery_request(uint64_t token) {
  pb::DiscoveryQuestion request;
  request.set_game(kGameId);
  request.set_token(token);
  const size_t padding = limits::kDatagramBytes - request.ByteSizeLong() - kPaddingHeaderBytes;
  request.mutable_padding()->resize(padding);
  return request.SerializeAsString();
}

std::optional<uint64_t> decode_discovery_request(std::string_view datagram) {
  pb::DiscoveryQuestion request;
  if (!decode_message(datagram, request) || request.game() != kGameId) return std::nullopt;
  return request.token();
}

}  // namespace race2048
