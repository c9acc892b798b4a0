// Runs the store on a thread of its own, so that no move waits for the disk.
#pragma once

#include <deque>
#include <functional>
#include <mutex>
#include <thread>

#include "server/store/engine/query_queue.h"
#include "server/store/spool/spool.h"
#include "server/store/store.h"
#include "shared/os/wait.h"

namespace race2048::server {

class StoreWorker {
 public:
  struct Handlers {
    // Called on the worker's thread, or within submit_task() if the queue is full.
    std::function<void(std::unique_ptr<StoreTask>)> on_task_finished;
    // Called on the worker's thread, with the changes of other servers and of background work.
    std::function<void(StoreChanges)> on_changes;
    // Called on the worker's thread, with Store::get_failure_cause().
    std::function<void(std::string)> on_failure;
  };

  StoreWorker(std::unique_ptr<Store> store, Handlers handlers,
              std::optional<Spool> spool = std::nullopt);
  ~StoreWorker();

  // Joins the thread. The newest batch holds all unsaved data, and is spooled if it cannot be
  // written. Fails only if that data is lost.
  Status stop();

  // Race batches run before other tasks, and are exempt from limits::kMaxQueuedStoreRequests.
  void submit_task(std::unique_ptr<StoreTask> task);

 private:
  void run_loop();
  std::unique_ptr<StoreTask> pop_next_task();
  void run_task(std::unique_ptr<StoreTask> task);
  void check_health();
  void on_batch_written(const std::shared_ptr<const RaceBatch>& batch);
  Status spool_unsaved_batch();

  std::unique_ptr<Store> store_;
  Handlers handlers_;
  std::optional<Spool> spool_;
  std::mutex mutex_;
  WakeEvent wake_;
  WakeEvent finished_;
  std::deque<std::unique_ptr<StoreTask>> batch_queue_;
  QueryQueue query_queue_;
  std::shared_ptr<const RaceBatch> unsaved_batch_;  // The newest batch, until it is written.
  Instant next_health_check_at_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace race2048::server
