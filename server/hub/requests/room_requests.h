// Handlers for room requests: joining, member actions and owner actions.
#pragma once

#include "server/hub/requests/requests.h"

namespace race2048::server {

pb::Response handle_room_request(const RequestContext& context, const pb::Request& request);

pb::Response watch_room(const RequestContext& context, const pb::JoinRoom& request);

}  // namespace race2048::server
