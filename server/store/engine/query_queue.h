// The queries that wait for the store's thread. See StoreTask::get_queue_key() for their order.
#pragma once

#include <array>
#include <deque>
#include <list>
#include <map>

#include "server/store/task.h"
#include "shared/wire/limits.h"

namespace race2048::server {

class QueryQueue {
 public:
  bool is_empty() const { return key_order_.empty(); }

  // Tasks with and without a key are counted separately, so that queries cannot displace sign-ins.
  bool has_space_for(const StoreTask& task) const {
    return task_counts_[get_count_index(task)] < limits::kMaxQueuedStoreRequests;
  }

  void push_task(std::unique_ptr<StoreTask> task) {
    ++task_counts_[get_count_index(*task)];
    const auto [entry, is_new] = tasks_by_key_.try_emplace(task->get_queue_key());
    if (is_new) key_order_.push_back(entry);
    entry->second.push_back(std::move(task));
  }

  // The queue must not be empty.
  std::unique_ptr<StoreTask> pop_task() {
    const auto entry = key_order_.front();
    key_order_.pop_front();
    std::unique_ptr<StoreTask> task = std::move(entry->second.front());
    entry->second.pop_front();
    --task_counts_[get_count_index(*task)];
    if (entry->second.empty()) {
      tasks_by_key_.erase(entry);
    } else {
      key_order_.push_back(entry);
    }
    return task;
  }

 private:
  using TasksByKey = std::map<std::string, std::list<std::unique_ptr<StoreTask>>>;

  static size_t get_count_index(const StoreTask& task) {
    return task.get_queue_key().empty() ? 0 : 1;
  }

  TasksByKey tasks_by_key_;
  std::deque<TasksByKey::iterator> key_order_;
  std::array<size_t, 2> task_counts_{};
};

}  // namespace race2048::server
