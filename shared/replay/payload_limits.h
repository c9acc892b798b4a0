// Checks a serialised pb::Replay against its limits before it is parsed. Protobuf has no such
// option, and allocates about 100 bytes for each two-byte element of a repeated message.
#pragma once

#include <string_view>

#include "shared/base/result.h"

namespace race2048 {

// Fails if `payload` is malformed, or exceeds kMaxReplayEvents or kMaxReplayMetadataBytes.
Status check_payload_limits(std::string_view payload);

}  // namespace race2048
