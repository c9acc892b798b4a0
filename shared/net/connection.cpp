#include "shared/net/connection.h"

namespace race2048 {

void Connection::deliver_frames() {
  if (reading_ || !can_deliver()) return;
  while (can_deliver()) {
    std::string_view payload;
    const FrameReader::ReadResult step = reader_.read_frame(payload);
    if (step == FrameReader::ReadResult::NeedMore) break;
    if (step == FrameReader::ReadResult::TooLarge) {
      report_fault(Fault::FrameTooLarge);
    } else {
      get_handlers().on_frame(payload);
    }
  }
  // If paused, frames may remain. resume_reading() delivers them, even if on_read_done calls it.
  const bool drained = can_deliver();
  if (get_handlers().on_read_done) get_handlers().on_read_done();
  if (drained && can_deliver()) start_read();
}

void Connection::start_read() {
  reading_ = true;
  const std::span<char> read_buffer = reader_.prepare_buffer();
  get_socket().async_read_some(asio::buffer(read_buffer.data(), read_buffer.size()),
                               [this, self = shared_from_this()](IoError error, size_t byte_count) {
                                 reading_ = false;
                                 if (error) return report_fault(Fault::Disconnected);
                                 reader_.commit_bytes(byte_count);
                                 deliver_frames();
                               });
}

}  // namespace race2048
