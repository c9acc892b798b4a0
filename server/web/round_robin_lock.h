// An asynchronous lock for one thread. Keys take turns, however many waiters each has.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <string>
#include <utility>

namespace race2048::server {

class RoundRobinLock {
 public:
  // Returns true if the caller now holds the lock. Otherwise a later release_lock() passes it on by
  // calling `on_acquired`.
  bool acquire_lock(const std::string& key, std::function<void()> on_acquired) {
    if (!std::exchange(is_locked_, true)) return true;
    auto& waiters = waiters_by_key_[key];
    if (waiters.empty()) key_queue_.push_back(key);
    waiters.push_back(std::move(on_acquired));
    return false;
  }

  void release_lock() {
    is_locked_ = !key_queue_.empty();
    if (!is_locked_) return;
    const auto entry = waiters_by_key_.find(key_queue_.front());
    auto& [key, waiters] = *entry;
    const std::function<void()> on_acquired = std::move(waiters.front());
    key_queue_.pop_front();
    waiters.pop_front();
    if (waiters.empty()) {
      waiters_by_key_.erase(entry);
    } else {
      key_queue_.push_back(key);
    }
    on_acquired();
  }

 private:
  std::map<std::string, std::deque<std::function<void()>>> waiters_by_key_;
  std::deque<std::string> key_queue_;
  bool is_locked_ = false;
};

}  // namespace race2048::server
