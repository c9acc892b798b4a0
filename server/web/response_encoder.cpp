#include "server/web/response_encoder.h"

#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/http/chunk_encode.hpp>
#include <boost/beast/http/write.hpp>

#include <format>
#include <sstream>

#include "shared/base/time.h"

namespace race2048::server {
namespace {

namespace beast = boost::beast;
namespace http = beast::http;

constexpr const char* kContentPolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

}  // namespace

std::string ResponseEncoder::encode_reply(WebReply reply) {
  std::string bytes;
  if (!std::exchange(has_started_, true)) {
    const bool is_cached = !reply.etag.empty() &&
                           get_header(request_, http::field::if_none_match).contains(reply.etag);
    if (is_cached) reply.status = 304;
    if (!accepts_gzip(request_)) reply.gzipped = {};
    if (!reply.gzipped.empty()) reply.body = reply.gzipped;
    is_chunked_ = reply.has_more && request_.version() >= 11;
    bytes = encode_head(reply);
    is_complete_ = is_cached || request_.method() == http::verb::head;
    if (is_complete_) return bytes;
  }
  is_complete_ = !reply.has_more;
  if (!is_chunked_) return bytes + reply.body;
  if (!reply.body.empty())
    bytes += beast::buffers_to_string(http::make_chunk(boost::asio::buffer(reply.body)));
  if (is_complete_) bytes += beast::buffers_to_string(http::make_chunk_last());
  return bytes;
}

std::string ResponseEncoder::encode_head(const WebReply& reply) const {
  http::response<http::empty_body> head(http::int_to_status(reply.status), 11);
  head.set(http::field::date, std::format("{:%a, %d %b %Y %T} GMT", get_wall_time()));
  head.set(http::field::content_type, reply.content_type);
  head.set("Content-Security-Policy", kContentPolicy);
  head.set("X-Content-Type-Options", "nosniff");
  head.set("Referrer-Policy", "no-referrer");
  head.set(http::field::cache_control, "no-cache");
  if (!reply.etag.empty()) {
    head.set(http::field::etag, std::format("W/\"{}\"", reply.etag));
    head.set(http::field::vary, "Accept-Encoding");
  }
  if (!reply.gzipped.empty()) head.set(http::field::content_encoding, "gzip");
  if (!reply.file_name.empty())
    head.set(http::field::content_disposition,
             std::format("attachment; filename=\"{}\"", reply.file_name));
  if (reply.status == 405) head.set(http::field::allow, "GET, HEAD");
  if (reply.retry_after_seconds > 0)
    head.set(http::field::retry_after, std::to_string(reply.retry_after_seconds));
  if (reply.status == 426) {
    head.set(http::field::upgrade, "websocket");
    head.set(http::field::connection, "upgrade");
    head.set(http::field::sec_websocket_version, kWebSocketVersion);
  }
  head.keep_alive(keep_alive_);
  head.chunked(is_chunked_);
  if (!reply.has_more) head.content_length(reply.body.size());
  return (std::ostringstream() << head.base()).str();
}

}  // namespace race2048::server
