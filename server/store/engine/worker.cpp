#include "server/store/engine/worker.h"

#include <format>

#include "server/store/tables/races.h"
#include "shared/base/format.h"
#include "shared/os/log.h"

namespace race2048::server {
namespace {

// Longer than the interval between the batches of a running race, each of which postpones it.
constexpr Millis kHealthCheckInterval{1000};
constexpr Millis kFinalWriteTimeout{1000};

}  // namespace

StoreWorker::StoreWorker(std::unique_ptr<Store> store, Handlers handlers,
                         std::optional<Spool> spool)
    : store_(std::move(store)),
      handlers_(std::move(handlers)),
      spool_(std::move(spool)),
      next_health_check_at_(Clock::now() + kHealthCheckInterval),
      thread_([this] { run_loop(); }) {}

StoreWorker::~StoreWorker() { std::ignore = stop(); }

Status StoreWorker::stop() {
  if (!thread_.joinable()) return {};
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  wake_.notify();
  // A service manager may kill the process before an unresponsive database times out.
  if (!finished_.wait_until(Clock::now() + kFinalWriteTimeout)) std::ignore = spool_unsaved_batch();
  thread_.join();

  const Status spooled = spool_unsaved_batch();
  // One attempt on a database that does not respond takes seconds by itself.
  constexpr int kMaxAttempts = 3;
  const Instant deadline = Clock::now() + kFinalWriteTimeout;
  for (int attempt = 0;
       !spooled && unsaved_batch_ && attempt < kMaxAttempts && Clock::now() < deadline; ++attempt) {
    if (const auto batch = unsaved_batch_; store_->run_query(write_races, batch))
      on_batch_written(batch);
  }
  // Closing the database would drop the last reference to files that have just been deleted.
  if (!store_->is_shared()) store_->check_health();
  if (!unsaved_batch_) return {};
  const size_t race_count = unsaved_batch_->closed.size();
  const std::string unsaved =
      race_count > 0 ? "play in " + format_count(race_count, "race") : "change to the rooms";
  if (!spooled) {
    return Failure{std::format("The database could not be written, so the latest {} is lost. {}",
                               unsaved, spooled.error().message)};
  }
  log_warning(std::format(
      "The database could not be written. The latest {} is kept in {} for the next start.", unsaved,
      kSpoolFile));
  return {};
}

void StoreWorker::submit_task(std::unique_ptr<StoreTask> task) {
  std::unique_lock lock(mutex_);
  if (auto batch = task->get_race_batch()) {
    if (!batch->is_empty()) unsaved_batch_ = std::move(batch);
    batch_queue_.push_back(std::move(task));
  } else if (query_queue_.has_space_for(*task)) {
    query_queue_.push_task(std::move(task));
  } else {
    handlers_.on_task_finished(std::move(task));
  }
  lock.unlock();
  wake_.notify();
}

void StoreWorker::run_loop() {
  constexpr Millis kPollInterval{250};
  Instant next_poll_at = store_->is_shared() ? Clock::now() : kNever;
  while (true) {
    std::unique_lock lock(mutex_);
    if (stopping_ && batch_queue_.empty()) return finished_.notify();
    const bool has_tasks = !batch_queue_.empty() || !query_queue_.is_empty();
    const Instant slice_at = store_->get_background_work_deadline(has_tasks);
    if (!stopping_ && Clock::now() >= slice_at) {
      lock.unlock();
      if (StoreChanges changes = store_->run_background_work(); !changes.is_empty())
        handlers_.on_changes(std::move(changes));
    } else if (batch_queue_.empty() && Clock::now() >= next_poll_at) {
      lock.unlock();
      if (StoreChanges changes = store_->poll_changes(); !changes.is_empty())
        handlers_.on_changes(std::move(changes));
      next_poll_at = Clock::now() + kPollInterval;
    } else if (batch_queue_.empty() && Clock::now() >= next_health_check_at_) {
      lock.unlock();
      check_health();
    } else if (!has_tasks) {
      lock.unlock();
      wake_.wait_until(std::min({next_poll_at, next_health_check_at_, slice_at}));
    } else {
      std::unique_ptr<StoreTask> task = pop_next_task();
      lock.unlock();
      run_task(std::move(task));
    }
  }
}

std::unique_ptr<StoreTask> StoreWorker::pop_next_task() {
  if (batch_queue_.empty()) return query_queue_.pop_task();
  std::unique_ptr<StoreTask> task = std::move(batch_queue_.front());
  batch_queue_.pop_front();
  return task;
}

void StoreWorker::run_task(std::unique_ptr<StoreTask> task) {
  const bool succeeded = store_->run_task(*task);
  if (!succeeded) handlers_.on_failure(store_->get_failure_cause());
  if (const auto batch = task->get_race_batch()) {
    if (succeeded) on_batch_written(batch);
    // The check includes a checkpoint, which is due as soon as the last race has been stored.
    const bool is_now_idle = succeeded && !batch->closed.empty() && batch->chunks.empty();
    next_health_check_at_ = Clock::now() + (is_now_idle ? Millis(0) : kHealthCheckInterval);
  }
  handlers_.on_task_finished(std::move(task));
}

void StoreWorker::check_health() {
  if (!store_->check_health()) handlers_.on_failure(store_->get_failure_cause());
  if (spool_) spool_->reserve_space();
  next_health_check_at_ = Clock::now() + kHealthCheckInterval;
}

void StoreWorker::on_batch_written(const std::shared_ptr<const RaceBatch>& batch) {
  const std::scoped_lock lock(mutex_);
  // The spool holds the newest batch, or a part of it.
  if (batch != unsaved_batch_) return;
  unsaved_batch_.reset();
  if (const Status cleared = spool_ ? spool_->clear() : Status(); !cleared)
    log_warning(cleared.error().message);
}

Status StoreWorker::spool_unsaved_batch() {
  const std::scoped_lock lock(mutex_);
  if (!unsaved_batch_) return {};
  return spool_ ? spool_->write_batch(*unsaved_batch_) : Failure{"There is no spool file."};
}

}  // namespace race2048::server
