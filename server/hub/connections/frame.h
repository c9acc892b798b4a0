// A server's message, encoded once however many recipients it has.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "proto/protocol.pb.h"
#include "shared/wire/framing.h"

namespace race2048::server {

class Frame {
 public:
  // Appends the WebSocket encoding of the serialised message `payload` to `out`.
  using Transcoder = void (*)(std::string_view payload, std::string& out);

  struct Encoding {
    std::string bytes;
    // Of `bytes`, for send queues. The first peer that needs it makes it.
    std::shared_ptr<const std::string> shared_copy;
  };

  // Reuses its memory.
  void encode_message(const pb::ServerMessage& message) {
    encode_frame(message, native_.bytes);
    native_.shared_copy.reset();
    is_transcoded_ = false;
  }

  std::string_view get_native_bytes() const { return native_.bytes; }

  // The native encoding if `transcode` is null. The other is computed on first use, and cached for
  // the other recipients.
  Encoding& get_encoding(Transcoder transcode) {
    if (transcode == nullptr) return native_;
    if (!is_transcoded_) {
      transcoded_.bytes.clear();
      transcoded_.shared_copy.reset();
      transcode(get_frame_payload(native_.bytes), transcoded_.bytes);
      is_transcoded_ = true;
    }
    return transcoded_;
  }

 private:
  Encoding native_;
  bool is_transcoded_ = false;
  Encoding transcoded_;
};

}  // namespace race2048::server
