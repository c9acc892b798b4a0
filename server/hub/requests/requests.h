// Validates and executes each kind of request.
#pragma once

#include <optional>

#include "server/hub/connections/address_limits.h"
#include "server/hub/rooms/room_directory.h"

namespace race2048::server {

class Hub;

// Where a response goes. The connection may have closed by then.
struct RequestOrigin {
  ConnectionId connection{};
  uint32_t request_id = 0;
};

// The arguments that all request handlers share.
struct RequestContext {
  Hub& hub;
  const Environment& environment;
  RoomDirectory& rooms;
  Recorder& recorder;
  AddressLimits& address_limits;
  SenderLimits& sender_limits;
  Client& client;
  RequestOrigin origin;
  Instant now;
};

// The response, without its id. Empty if a query's callback will send it.
using OptionalResponse = std::optional<pb::Response>;

OptionalResponse handle_request(const RequestContext& context, const pb::Request& request);

// Whether it can make the store write a race or read a whole one, or change who is in a room.
bool is_costly(const pb::Request& request);

pb::Response make_error_response(pb::Error error);

}  // namespace race2048::server
