// HTTP routing, and the WebSocket origin check.
#pragma once

#include <string_view>

#include "server/hub/hub.h"
#include "server/web/reply.h"

namespace race2048::server {

inline constexpr std::string_view kSocketPath = "/ws";

// Whether the response to `target` is computed for each request, rather than copied.
bool is_dynamic_target(std::string_view target);
// A refusal of `target`: JSON for the API, and otherwise text.
WebReply make_refusal_reply(std::string_view target, unsigned status, std::string_view reason);

// For a GET.
Route route_request(std::string_view target, const Hub& hub);

// Allows this server's own origins, and non-browser clients, which send no Origin.
bool is_origin_allowed(std::string_view origin, std::string_view host, std::string_view public_url);

}  // namespace race2048::server
