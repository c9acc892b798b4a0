#include "shared/net/send_queue.h"

#include <algorithm>
#include <array>
#include <span>

namespace race2048 {
namespace {

// The tail keeps its capacity, which is under twice this, for the life of the connection.
constexpr size_t kMaxTailBytes = 15360;
constexpr size_t kMaxBuffersPerWrite = 64;  // Asio ignores any more.

}  // namespace

void SendQueue::append_bytes(std::string_view bytes) {
  if (tail_.size() + bytes.size() > kMaxTailBytes) {
    move_tail_to_segment();
    if (bytes.size() > kMaxTailBytes) return append_segment(std::make_shared<std::string>(bytes));
  }
  tail_ += bytes;
}

void SendQueue::append_shared_bytes(SharedBytes bytes) {
  move_tail_to_segment();
  append_segment(std::move(bytes));
}

IoError SendQueue::write_to_socket(TcpSocket& socket) {
  IoError error;
  if (segments_.empty()) {
    tail_.erase(0, socket.send(asio::buffer(tail_), 0, error));
    return error;
  }
  std::array<asio::const_buffer, kMaxBuffersPerWrite> buffers;
  size_t buffer_count = std::min(segments_.size(), buffers.size());
  for (size_t index = 0; index < buffer_count; ++index)
    buffers[index] = asio::buffer(segments_[index].unsent);
  if (buffer_count < buffers.size()) buffers[buffer_count++] = asio::buffer(tail_);
  remove_prefix(socket.send(std::span(buffers).first(buffer_count), 0, error));
  return error;
}

void SendQueue::clear() { remove_prefix(get_size()); }

void SendQueue::move_tail_to_segment() {
  if (tail_.empty()) return;
  append_segment(std::make_shared<std::string>(tail_));  // A copy has no spare capacity.
  tail_.clear();
}

void SendQueue::append_segment(SharedBytes bytes) {
  const std::string_view unsent = *bytes;
  segment_byte_count_ += unsent.size();
  segments_.push_back({std::move(bytes), unsent});
}

void SendQueue::remove_prefix(size_t byte_count) {
  auto segment = segments_.begin();
  for (; segment != segments_.end(); ++segment) {
    const size_t removed_count = std::min(byte_count, segment->unsent.size());
    segment->unsent.remove_prefix(removed_count);
    segment_byte_count_ -= removed_count;
    byte_count -= removed_count;
    if (!segment->unsent.empty()) break;
  }
  segments_.erase(segments_.begin(), segment);
  tail_.erase(0, byte_count);
}

}  // namespace race2048
