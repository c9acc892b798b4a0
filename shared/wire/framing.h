// Splits a byte stream into messages, each prefixed with its length as a varint.
#pragma once

#include <google/protobuf/message_lite.h>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace race2048 {

// Replaces the contents of `frame`, reusing its memory.
void encode_frame(const google::protobuf::MessageLite& message, std::string& frame);
std::string encode_frame(const google::protobuf::MessageLite& message);

// `frame` must be a complete frame.
std::string_view get_frame_payload(std::string_view frame);

bool decode_message(std::string_view payload, google::protobuf::MessageLite& message);

class FrameReader {
 public:
  enum class ReadResult : uint8_t { Frame, NeedMore, TooLarge };

  explicit FrameReader(size_t max_payload) : max_payload_(max_payload) {}

  // Returns the free buffer space; call it after read_frame() returns NeedMore. The buffer grows
  // with the bytes received, never with the declared frame length.
  std::span<char> prepare_buffer();
  void commit_bytes(size_t byte_count) { end_ += byte_count; }

  // On ReadResult::Frame, `payload` is valid until prepare_buffer() is called.
  ReadResult read_frame(std::string_view& payload);

 private:
  size_t max_payload_;
  std::vector<char> buffer_;
  size_t begin_ = 0;
  size_t end_ = 0;
};

}  // namespace race2048
