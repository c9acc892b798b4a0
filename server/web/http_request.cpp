#include "server/web/http_request.h"

#include <boost/algorithm/string/predicate.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/rfc7230.hpp>
#include <sodium.h>

#include <array>
#include <format>
#include <utility>

#include "server/web/routes.h"

namespace race2048::server {
namespace {

namespace http = boost::beast::http;

bool is_web_socket_key(std::string_view key) {
  std::array<uint8_t, 16> nonce{};
  size_t nonce_size = 0;
  return sodium_base642bin(nonce.data(), nonce.size(), key.data(), key.size(), nullptr, &nonce_size,
                           nullptr, sodium_base64_VARIANT_ORIGINAL) == 0 &&
         nonce_size == nonce.size();
}

std::optional<WebReply> check_request(const HttpRequest& request, boost::system::error_code error,
                                      bool has_body) {
  const bool is_too_large = error == http::error::header_limit;
  if (request.target().size() > limits::kMaxHttpTargetBytes ||
      (is_too_large && request.target().empty())) {
    return make_text_reply(414, std::format("The request target can be at most {} bytes long.",
                                            limits::kMaxHttpTargetBytes));
  }
  if (is_too_large || std::cmp_greater(std::distance(request.begin(), request.end()),
                                       limits::kMaxHttpHeaderFields)) {
    return make_text_reply(
        431, std::format("A request can have at most {} bytes of headers, in at most {} fields.",
                         limits::kMaxHttpHeaderBytes, limits::kMaxHttpHeaderFields));
  }
  if (error && error != http::error::body_limit)
    return make_text_reply(400, "That is not an HTTP request.");
  if (request.method() != http::verb::get && request.method() != http::verb::head)
    return make_text_reply(405, "This server answers only GET and HEAD.");
  if (error || has_body) return make_text_reply(413, "A request can have no body.");
  return std::nullopt;
}

}  // namespace

std::string_view get_header(const HttpRequest& request, http::field name) {
  return std::string_view(request[name]);
}

RequestTarget parse_target(const HttpRequest& request) {
  std::string_view target(request.target());
  if (!boost::istarts_with(target, "http://") && !boost::istarts_with(target, "https://"))
    return {get_header(request, http::field::host), target};
  target.remove_prefix(target.find("//") + 2);
  const size_t host_size = std::min(target.find_first_of("/?"), target.size());
  return {target.substr(0, host_size), target.substr(host_size)};
}

bool accepts_gzip(const HttpRequest& request) {
  bool accepts_any = false;
  for (auto [field, end] = request.equal_range(http::field::accept_encoding); field != end;
       ++field) {
    for (const auto& [coding, parameters] : http::ext_list(field->value())) {
      bool is_accepted = true;
      for (const auto& [name, value] : parameters) {
        if (boost::iequals(name, "q"))
          is_accepted = value.find_first_of("123456789") != std::string_view::npos;
      }
      if (boost::iequals(coding, "gzip") || boost::iequals(coding, "x-gzip")) return is_accepted;
      if (coding == "*") accepts_any = is_accepted;
    }
  }
  return accepts_any;
}

bool contains_head_end(std::string_view bytes) {
  return bytes.contains("\n\r\n") || bytes.contains("\n\n");
}

std::optional<WebReply> parse_request(boost::beast::flat_buffer& buffer, HttpRequest& request) {
  const bool is_buffer_full = buffer.size() >= limits::kMaxHttpHeaderBytes;
  http::request_parser<http::empty_body> parser;
  parser.header_limit(limits::kMaxHttpHeaderBytes);
  boost::system::error_code error;
  buffer.consume(parser.put(buffer.data(), error));
  if (error == http::error::need_more && is_buffer_full) error = http::error::header_limit;
  const bool has_body = !parser.is_done();
  request = parser.release();
  auto refusal = check_request(request, error, has_body);
  if (refusal) request.clear();  // A refused connection can stay open for seconds.
  return refusal;
}

std::optional<WebReply> check_web_socket_handshake(const HttpRequest& request,
                                                   std::string_view public_url) {
  const std::string_view host = parse_target(request).host;
  const std::string_view version = get_header(request, http::field::sec_websocket_version);
  if (host.empty() || version.empty())
    return make_text_reply(400, "A WebSocket handshake needs Host and Sec-WebSocket-Version.");
  if (version != kWebSocketVersion)
    return make_text_reply(426,
                           std::format("Sec-WebSocket-Version must be {}.", kWebSocketVersion));
  if (!is_web_socket_key(get_header(request, http::field::sec_websocket_key)))
    return make_text_reply(400, "Sec-WebSocket-Key must be 16 bytes in base64.");
  if (!is_origin_allowed(get_header(request, http::field::origin), host, public_url)) {
    return make_text_reply(
        403, "Only this server's own pages may connect. Behind a proxy, set public_url.");
  }
  return std::nullopt;
}

}  // namespace race2048::server
