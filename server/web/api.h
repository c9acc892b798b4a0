// The /api endpoints, whose output matches race2048-cli.
#pragma once

#include <string_view>

#include "server/web/reply.h"

namespace race2048::server {

// `path` is what follows /api/, and `query` what follows the question mark.
Route route_api(std::string_view path, std::string_view query);

WebReply make_api_error_reply(unsigned status, std::string_view reason);

}  // namespace race2048::server
