// Serves the web port: pages and the API over HTTP, WebSocket, and also the native protocol, so
// that one invite link works for every client.
#pragma once

#include <string>

#include "server/net/hub_driver.h"
#include "server/net/listener.h"

namespace race2048::server {

struct WebPolicy {
  std::string public_url;
  std::string trusted_proxy;  // Its X-Forwarded-For header is trusted.
  int max_connections_per_address = 0;
};

Listener::AcceptHandler make_http_accept_handler(HubDriver& driver, WebPolicy policy);

}  // namespace race2048::server
