// The channel for browsers and scripts: one envelope, as JSON, in each WebSocket message.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "shared/net/channel.h"

namespace race2048::server {

// Completes the handshake for the Sec-WebSocket-Key `key`. Null if that fails.
std::shared_ptr<Channel> accept_web_socket(TcpSocket socket, std::string_view key);

// Appends the serialised pb::ServerMessage `payload` to `out` as a JSON WebSocket frame. A Goodbye
// is followed by a close frame with the matching status code.
void append_web_frame(std::string_view payload, std::string& out);

}  // namespace race2048::server
