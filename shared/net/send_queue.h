// The bytes that a connection has not yet written to its socket.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "shared/net/asio.h"

namespace race2048 {

using SharedBytes = std::shared_ptr<const std::string>;

// Small writes share one reused buffer. All other memory is freed as soon as it has been sent.
class SendQueue {
 public:
  size_t get_size() const { return segment_byte_count_ + tail_.size(); }

  void append_bytes(std::string_view bytes);
  // Keeps a reference to `bytes` instead of a copy.
  void append_shared_bytes(SharedBytes bytes);
  // Removes as many bytes as one write to the non-blocking `socket` accepts.
  IoError write_to_socket(TcpSocket& socket);
  void clear();

 private:
  struct Segment {
    SharedBytes owner;
    std::string_view unsent;
  };

  void move_tail_to_segment();
  void append_segment(SharedBytes bytes);
  void remove_prefix(size_t byte_count);

  std::string tail_;  // Follows the segments.
  size_t segment_byte_count_ = 0;
  std::vector<Segment> segments_;
};

}  // namespace race2048
