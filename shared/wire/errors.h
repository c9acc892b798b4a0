// Errors on the wire.
#pragma once

#include <string>

#include "proto/protocol.pb.h"
#include "shared/base/result.h"

namespace race2048 {

pb::Error make_error(pb::ErrorCode code, const Error& error);

// In this thread's language, or the sender's English if this version does not know the message id.
std::string translate_error(const pb::Error& error);

}  // namespace race2048
