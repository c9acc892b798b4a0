// Encodes the response to one HTTP request: its head, compression, caching and chunks.
#pragma once

#include <string>

#include "server/web/http_request.h"

namespace race2048::server {

class ResponseEncoder {
 public:
  ResponseEncoder(const HttpRequest& request, bool keep_alive)
      : request_(request), keep_alive_(keep_alive) {}

  // The bytes to send for `reply`. The first call includes the head.
  std::string encode_reply(WebReply reply);
  bool has_started() const { return has_started_; }
  bool is_complete() const { return is_complete_; }

 private:
  std::string encode_head(const WebReply& reply) const;

  const HttpRequest& request_;
  bool keep_alive_;
  bool has_started_ = false;
  bool is_chunked_ = false;
  bool is_complete_ = false;
};

}  // namespace race2048::server
