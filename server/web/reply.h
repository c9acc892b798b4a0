// An HTTP response, independent of its encoding.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <variant>

namespace race2048::server {

class QueryService;

inline constexpr const char* kJsonType = "application/json";
inline constexpr const char* kTextType = "text/plain; charset=utf-8";
inline constexpr const char* kWebSocketVersion = "13";

struct WebReply {
  unsigned status = 200;
  const char* content_type = kTextType;
  std::string body;
  std::string etag;                 // Set for a cacheable body.
  std::string_view gzipped;         // The same body, for a client that accepts gzip.
  std::string file_name;            // For a download.
  bool has_more = false;            // Another chunk of the body follows.
  int64_t retry_after_seconds = 0;  // Set for a refusal that will pass.
};

inline WebReply make_text_reply(unsigned status, std::string_view line) {
  return {.status = status, .body = std::string(line) + '\n'};
}

using ChunkCallback = std::move_only_function<void(WebReply)>;
// A response made of queries. Each call fetches one chunk, so that a long response blocks nobody.
// The source must stay in place until the callback has run.
using ChunkSource = std::move_only_function<void(const QueryService&, ChunkCallback)>;

using Route = std::variant<WebReply, ChunkSource>;

}  // namespace race2048::server
