#include "shared/wire/framing.h"

#include <google/protobuf/io/coded_stream.h>

#include <algorithm>

namespace race2048 {
namespace {

using google::protobuf::io::CodedInputStream;
using google::protobuf::io::CodedOutputStream;

constexpr size_t kMaxPrefixBytes = 5;
constexpr size_t kInitialBufferBytes = 256;

}  // namespace

void encode_frame(const google::protobuf::MessageLite& message, std::string& frame) {
  const auto size = static_cast<uint32_t>(message.ByteSizeLong());
  frame.resize(CodedOutputStream::VarintSize32(size) + size);
  message.SerializeWithCachedSizesToArray(
      CodedOutputStream::WriteVarint32ToArray(size, reinterpret_cast<uint8_t*>(frame.data())));
}

std::string encode_frame(const google::protobuf::MessageLite& message) {
  std::string frame;
  encode_frame(message, frame);
  return frame;
}

std::string_view get_frame_payload(std::string_view frame) {
  const auto is_last_varint_byte = [](unsigned char byte) { return byte < 0x80; };
  return {std::ranges::find_if(frame, is_last_varint_byte) + 1, frame.end()};
}

bool decode_message(std::string_view payload, google::protobuf::MessageLite& message) {
#if GOOGLE_PROTOBUF_VERSION < 4022000
  // Protobuf logs each string that is not UTF-8, which would let any peer fill the log.
  [[maybe_unused]] static auto* const silenced = google::protobuf::SetLogHandler(nullptr);
#endif
  return message.ParseFromArray(payload.data(), static_cast<int>(payload.size()));
}

std::span<char> FrameReader::prepare_buffer() {
  if (end_ == buffer_.size()) {
    buffer_.resize(
        std::min(std::max(2 * end_, kInitialBufferBytes), max_payload_ + kMaxPrefixBytes));
  }
  if (begin_ > 0) {
    std::copy(buffer_.data() + begin_, buffer_.data() + end_, buffer_.data());
    end_ -= begin_;
    begin_ = 0;
  }
  return std::span(buffer_).subspan(end_);
}

FrameReader::ReadResult FrameReader::read_frame(std::string_view& payload) {
  const std::string_view unread(buffer_.data() + begin_, end_ - begin_);
  if (unread.empty()) return ReadResult::NeedMore;

  CodedInputStream prefix(reinterpret_cast<const uint8_t*>(unread.data()),
                          static_cast<int>(std::min(unread.size(), kMaxPrefixBytes)));
  uint64_t size = 0;
  if (!prefix.ReadVarint64(&size)) {
    return unread.size() < kMaxPrefixBytes ? ReadResult::NeedMore : ReadResult::TooLarge;
  }
  if (size > max_payload_) return ReadResult::TooLarge;
  const auto start = static_cast<size_t>(prefix.CurrentPosition());
  if (unread.size() < start + size) return ReadResult::NeedMore;
  payload = unread.substr(start, size);
  begin_ += start + size;
  return ReadResult::Frame;
}

}  // namespace race2048
