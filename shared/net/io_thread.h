// An event loop on a dedicated thread.
#pragma once

#include <functional>
#include <future>
#include <thread>

#include "shared/net/asio.h"

namespace race2048 {

// Declare it before the sockets that use it, and call stop() before they are destroyed.
class IoThread {
 public:
  IoThread();
  ~IoThread();

  asio::io_context& get_io_context() { return io_; }

  void post(std::move_only_function<void()> task);
  // Runs `task` on the loop, after everything posted so far, and returns its result.
  template <class Task>
  std::invoke_result_t<Task> post_and_wait(Task task) {
    std::packaged_task<std::invoke_result_t<Task>()> packaged(std::move(task));
    auto result = packaged.get_future();
    post(std::move(packaged));
    return result.get();
  }
  void stop();

 private:
  asio::io_context io_{1};
  std::thread thread_;
};

}  // namespace race2048
