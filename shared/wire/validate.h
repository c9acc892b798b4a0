// Validates server messages on receipt, so that other client code can assume that boards and
// options parse, seats exist, and text is printable.
#pragma once

#include "proto/discovery.pb.h"
#include "proto/protocol.pb.h"

namespace race2048 {

bool is_valid(const pb::ServerMessage& message);
bool is_valid(const pb::DiscoveryAnswer& answer);

}  // namespace race2048
