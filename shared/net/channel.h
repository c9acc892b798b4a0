// A TCP connection with a bounded send queue. Subclasses split the input into frames.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "shared/net/asio.h"
#include "shared/net/send_budget.h"
#include "shared/net/send_queue.h"

namespace race2048 {

// Owned through a shared_ptr and used on its loop's thread only. No method calls a handler before
// it returns, and after close() only on_read_done can follow, to end the read that led to it.
class Channel : public std::enable_shared_from_this<Channel> {
 public:
  enum class Fault : uint8_t { Disconnected, FrameTooLarge, SendQueueFull };

  struct Handlers {
    std::function<void(std::string_view payload)> on_frame;
    // Called after the last frame of each read, so that responses can be flushed in one batch.
    std::function<void()> on_read_done;
    // Called at most once. Reading has stopped, but a final frame can be queued before close().
    std::function<void(Fault)> on_fault;
  };

  explicit Channel(TcpSocket socket);
  virtual ~Channel();

  // Bytes that the socket does not accept are charged to `budget`, if that is not null. While it is
  // exceeded, a queue that grows past SendBudget::kGuaranteedBytes is full.
  void start(Handlers handlers, std::shared_ptr<SendBudget> budget = nullptr);

  // `frame` is a complete frame, including its length prefix.
  void queue_frame(std::string_view frame);
  void queue_shared_frame(SharedBytes frame);
  void flush();

  // While paused, no frame is delivered and TCP applies backpressure to the sender.
  void pause_reading() { paused_ = true; }
  void resume_reading();

  // Attempts one non-blocking flush, then closes the socket.
  void close();

 protected:
  // Delivers buffered frames while can_deliver() is true, then starts the next read.
  virtual void deliver_frames() = 0;

  virtual bool can_queue_frames() const { return true; }

  void queue_bytes(std::string_view bytes);
  void report_fault(Fault fault);
  bool can_deliver() const { return !paused_ && !faulted_ && socket_.is_open(); }
  TcpSocket& get_socket() { return socket_; }
  const Handlers& get_handlers() const { return handlers_; }

 private:
  // Reports SendQueueFull and returns false if `byte_count` more bytes do not fit.
  bool reserve_queue_space(size_t byte_count);
  void write_queue();
  void update_budget_charge();

  TcpSocket socket_;
  Handlers handlers_;
  SendQueue send_queue_;
  std::shared_ptr<SendBudget> budget_;
  size_t charged_bytes_ = 0;
  bool awaiting_writable_ = false;
  bool paused_ = false;
  bool faulted_ = false;
};

}  // namespace race2048
