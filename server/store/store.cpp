#include "server/store/store.h"

#include <format>
#include <utility>

#include "server/store/background_work.h"
#include "server/store/engine/database.h"
#include "server/store/engine/schema.h"
#include "server/store/tables/derived/recompute.h"
#include "server/store/tables/notifications.h"
#include "server/store/tables/recovery.h"
#include "shared/os/log.h"

namespace race2048::server {
namespace {

void probe_writes(Database& database) {
  Transaction transaction(database, Access::Write);
  increment_tick(database);
  transaction.commit();
}

}  // namespace

Store::Store(std::unique_ptr<Database> database, std::function<Status()> renew_lock)
    : database_(std::move(database)),
      renew_lock_(std::move(renew_lock)),
      server_id_(database_->get_server_id()) {}

Store::~Store() = default;

Result<std::vector<SavedRoom>> Store::recover_rooms() {
  try {
    session_.is_journal_recovered = false;
    session_.has_background_work = true;
    return read_saved_rooms(*database_);
  } catch (const std::runtime_error& error) {
    return make_database_failure(database_->get_name(), error.what());
  }
}

bool Store::run_task(StoreTask& task, std::optional<WallTime> time) {
  const bool writes_races = task.get_race_batch() != nullptr;
  try {
    repair_storage();
    const WallTime wall_time = time ? *time : database_->get_database_time();
    if (writes_races && task.get_race_batch()->is_empty()) probe_writes(*database_);
    task.run_query({*database_, session_, wall_time, time.value_or(get_wall_time())});
    if (writes_races && std::exchange(writes_failing_, false))
      log_warning("The database can be written again.");
    return true;
  } catch (const std::runtime_error& error) {
    failure_cause_ = database_->get_failure_cause(error);
    const Instant now = Clock::now();
    // Rate-limited: batches are retried every second, and any client can cause a query.
    if ((writes_races && !std::exchange(writes_failing_, true)) || now >= next_warning_at_) {
      log_warning(std::format("The database failed: {}.{}", error.what(),
                              writes_races ? " Play goes on, and results wait in memory." : ""));
      next_warning_at_ = now + std::chrono::minutes(1);
    }
    return false;
  }
}

bool Store::check_health() {
  try {
    repair_storage();
    database_->check_health();
    return true;
  } catch (const std::runtime_error& error) {
    failure_cause_ = database_->get_failure_cause(error);
    return false;  // The write probe that follows logs the failure.
  }
}

void Store::repair_storage() {
  if (const Status locked = renew_lock_ ? renew_lock_() : Status(); !locked)
    throw_error(locked.error());
  database_->repair_storage();
}

Instant Store::get_background_work_deadline(bool has_queued_tasks) const {
  if (!session_.has_background_work) return kNever;
  // Queued tasks go first, but cannot starve it.
  return next_slice_at_ + (has_queued_tasks ? kRecomputeSliceDuration : Millis(0));
}

StoreChanges Store::run_background_work(std::optional<WallTime> time) {
  constexpr Millis kRetryDelay{2000};
  // Lets other servers run a burst of transactions, and not just one, between two slices.
  constexpr Millis kSharedDatabaseDelay{20};
  auto changes = run_query(run_background_slice, kRecomputeSliceDuration, time);
  const Millis delay = is_shared() ? kSharedDatabaseDelay : Millis(0);
  next_slice_at_ = Clock::now() + (changes ? delay : kRetryDelay);
  return std::move(changes).value_or(StoreChanges());
}

bool Store::is_shared() const { return database_->is_shared(); }

StoreChanges Store::poll_changes() {
  try {
    StoreChanges changes = receive_changes(*database_);
    // The server that started a recomputation may stop before it finishes.
    session_.has_background_work |= changes.affects_all_leaderboards;
    return changes;
  } catch (const std::runtime_error&) {
    return {};  // The next query reports the failure.
  }
}

}  // namespace race2048::server
