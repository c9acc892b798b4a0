#include "shared/net/io_thread.h"

#include <boost/asio/executor_work_guard.hpp>

namespace race2048 {

IoThread::IoThread() : thread_([this, work = asio::make_work_guard(io_)] { io_.run(); }) {}

IoThread::~IoThread() { stop(); }

void IoThread::post(std::move_only_function<void()> task) { asio::post(io_, std::move(task)); }

void IoThread::stop() {
  io_.stop();
  if (thread_.joinable()) thread_.join();
}

}  // namespace race2048
