// The envelopes as proto3 JSON.
#pragma once

#include <string>
#include <string_view>

#include "proto/protocol.pb.h"
#include "shared/base/result.h"

namespace race2048::server {

// Appends the JSON of a serialised message that this program made. The hub encodes an event once
// for a whole room, and protobuf's own converter would cost more than all the rest of a move.
// Of the number types, it knows uint32, sint32, int64 and uint64.
void append_json(const google::protobuf::Descriptor& type, std::string_view payload,
                 std::string& out);

Status read_json(std::string_view text, pb::ClientMessage& message);

}  // namespace race2048::server
