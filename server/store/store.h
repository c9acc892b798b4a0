// Runs queries on a database, and turns its exceptions into results. It blocks, so a server keeps
// it on the StoreWorker's thread.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "server/store/session_state.h"
#include "server/store/task.h"

namespace race2048::server {

class Store {
 public:
  // `renew_lock` is called before each use of `database`, which its failure prevents.
  explicit Store(std::unique_ptr<Database> database, std::function<Status()> renew_lock = {});
  ~Store();

  const std::string& get_server_id() const { return server_id_; }

  // Before the first query: the rooms and races that were under way when the server stopped.
  Result<std::vector<SavedRoom>> recover_rooms();

  // Runs the task's query, and logs and returns false if the database fails. After true, its writes
  // are durable. `time` replaces the database's clock, for tests.
  bool run_task(StoreTask& task, std::optional<WallTime> time = std::nullopt);

  // For callers that can block.
  template <class T, class Request>
  QueryResult<T> run_query(Query<T, Request> query, std::type_identity_t<Request> request,
                           std::optional<WallTime> time = std::nullopt) {
    QueryResult<T> output;
    const auto task = make_task(query, std::move(request), [&](QueryResult<T> result, Instant) {
      output = std::move(result);
    });
    run_task(*task, time);
    task->run_callback({});
    return output;
  }

  // Call when idle. Returns false if the database is unreachable, or writes are known to fail.
  bool check_health();
  // Of the last failure; see Database::get_failure_cause().
  const std::string& get_failure_cause() const { return failure_cause_; }

  // When to call run_background_work() next, or kNever if there is no background work.
  Instant get_background_work_deadline(bool has_queued_tasks = false) const;
  // Runs one slice of background work. See background_work.h.
  StoreChanges run_background_work(std::optional<WallTime> time = std::nullopt);

  // Whether other servers may use the database.
  bool is_shared() const;
  // What they have changed since the last call. It does not wait.
  StoreChanges poll_changes();

 private:
  void repair_storage();

  std::unique_ptr<Database> database_;
  std::function<Status()> renew_lock_;
  SessionState session_;
  std::string server_id_;
  std::string failure_cause_;
  Instant next_warning_at_;
  Instant next_slice_at_;
  bool writes_failing_ = false;
};

}  // namespace race2048::server
