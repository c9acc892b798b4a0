// The client's network thread. It keeps connections alive even while drawing is blocked.
#pragma once

#include <functional>
#include <memory>

#include "shared/os/wait.h"

namespace race2048 {
class IoThread;
}

namespace race2048::client {

// Must outlive every RemoteSession and DiscoveryClient on it.
class Network {
 public:
  // `on_update` runs on the network thread whenever there is new data to process.
  explicit Network(std::function<void()> on_update = {});
  ~Network();

  IoThread& get_thread() { return *thread_; }
  void notify_update();

  // For programs without an event loop. Returns early on notify_update().
  void wait_until(Instant deadline) { update_event_.wait_until(deadline); }

 private:
  std::function<void()> on_update_;
  WakeEvent update_event_;
  std::unique_ptr<IoThread> thread_;
};

}  // namespace race2048::client
