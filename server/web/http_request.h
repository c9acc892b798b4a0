// Reads and validates the parts of an HTTP request.
#pragma once

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/message.hpp>

#include <optional>
#include <string_view>

#include "server/web/reply.h"

namespace race2048::server {

using HttpRequest = boost::beast::http::request<boost::beast::http::empty_body>;

std::string_view get_header(const HttpRequest& request, boost::beast::http::field name);

struct RequestTarget {
  std::string_view host;
  std::string_view path_and_query;
};

// The host of an absolute URL overrides the Host header (RFC 9112, 3.2.2).
RequestTarget parse_target(const HttpRequest& request);

// By Accept-Encoding, where a weight of 0 excludes a coding (RFC 9110, 12.5.3).
bool accepts_gzip(const HttpRequest& request);

// Whether `bytes` hold the empty line that ends a request's head.
bool contains_head_end(std::string_view bytes);

// Consumes one head from `buffer`, which must hold its end, or else be at the size limit. Returns
// the refusal of `request`, if any, and then leaves it no header fields.
std::optional<WebReply> parse_request(boost::beast::flat_buffer& buffer, HttpRequest& request);

// The refusal of a WebSocket upgrade `request`, if any (RFC 6455, 4.2).
std::optional<WebReply> check_web_socket_handshake(const HttpRequest& request,
                                                   std::string_view public_url);

}  // namespace race2048::server
