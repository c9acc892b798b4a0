#include "shared/net/channel.h"

#include <utility>

#include "shared/wire/limits.h"

namespace race2048 {

Channel::Channel(TcpSocket socket) : socket_(std::move(socket)) {
  IoError ignored;  // A disconnected socket fails its first read instead.
  socket_.set_option(Tcp::no_delay(true), ignored);
  socket_.non_blocking(true, ignored);
}

Channel::~Channel() {
  if (budget_) budget_->replace_charge(charged_bytes_, 0);
}

void Channel::start(Handlers handlers, std::shared_ptr<SendBudget> budget) {
  handlers_ = std::move(handlers);
  budget_ = std::move(budget);
  asio::post(socket_.get_executor(), [self = shared_from_this()] { self->deliver_frames(); });
}

void Channel::queue_frame(std::string_view frame) {
  if (can_queue_frames()) queue_bytes(frame);
}

void Channel::queue_shared_frame(SharedBytes frame) {
  if (can_queue_frames() && reserve_queue_space(frame->size()))
    send_queue_.append_shared_bytes(std::move(frame));
}

void Channel::queue_bytes(std::string_view bytes) {
  if (reserve_queue_space(bytes.size())) send_queue_.append_bytes(bytes);
}

bool Channel::reserve_queue_space(size_t byte_count) {
  if (send_queue_.get_size() + byte_count > limits::kMaxSendQueueBytes) flush();
  if (send_queue_.get_size() + byte_count <= limits::kMaxSendQueueBytes) return true;
  report_fault(Fault::SendQueueFull);
  return false;
}

void Channel::flush() {
  if (send_queue_.get_size() > 0 && !awaiting_writable_ && socket_.is_open()) write_queue();
  if (send_queue_.get_size() != charged_bytes_ && budget_) update_budget_charge();
}

void Channel::update_budget_charge() {
  const size_t size = send_queue_.get_size();
  const size_t old_size = std::exchange(charged_bytes_, size);
  budget_->replace_charge(old_size, size);
  if (size > old_size && size > SendBudget::kGuaranteedBytes && budget_->is_exceeded())
    report_fault(Fault::SendQueueFull);
}

void Channel::write_queue() {
  const IoError error = send_queue_.write_to_socket(socket_);
  if (error && error != asio::error::would_block) {
    send_queue_.clear();
    // If not paused, the pending read reports the error after the peer's last message.
    if (paused_) report_fault(Fault::Disconnected);
  }
  if (send_queue_.get_size() == 0) return;
  awaiting_writable_ = true;
  socket_.async_wait(Tcp::socket::wait_write, [self = shared_from_this()](IoError) {
    self->awaiting_writable_ = false;
    self->flush();
  });
}

void Channel::resume_reading() {
  paused_ = false;
  asio::post(socket_.get_executor(), [self = shared_from_this()] { self->deliver_frames(); });
}

void Channel::close() {
  flush();
  IoError ignored;
  socket_.close(ignored);
  send_queue_.clear();
  if (budget_) update_budget_charge();
}

void Channel::report_fault(Fault fault) {
  if (std::exchange(faulted_, true)) return;
  asio::post(socket_.get_executor(), [self = shared_from_this(), fault] {
    if (self->socket_.is_open()) self->handlers_.on_fault(fault);
  });
}

}  // namespace race2048
