#include "server/store/engine/integrity_check.h"

#include <SQLiteCpp/Exception.h>
#include <sqlite3.h>

#include <format>

#include "server/store/engine/sql.h"
#include "shared/os/log.h"

namespace race2048::server {

bool is_corrupt(Database& sqlite) {
  try {
    return query_string(sqlite, "PRAGMA integrity_check(1)") != "ok";
  } catch (const SQLite::Exception& error) {
    if (error.getErrorCode() == SQLITE_CORRUPT) return true;
    throw;
  }
}

BackgroundIntegrityCheck::BackgroundIntegrityCheck(std::unique_ptr<Database> connection,
                                                   sqlite3* handle)
    : connection_(std::move(connection)),
      handle_(handle),
      thread_([this](const std::stop_token& stop_token) { run_check(stop_token); }) {}

BackgroundIntegrityCheck::~BackgroundIntegrityCheck() {
  thread_.request_stop();
  // Repeated, because SQLite ignores an interrupt that precedes the statement.
  while (!finished_.wait_until(Clock::now() + Millis(1))) sqlite3_interrupt(handle_);
}

void BackgroundIntegrityCheck::run_check(const std::stop_token& stop_token) {
  try {
    // An interrupted check can report the pages that it has not reached as unused.
    if (is_corrupt(*connection_) && !stop_token.stop_requested()) {
      has_found_damage_ = true;
      log_warning(std::format("Writes to the database {} are disabled: {}.",
                              connection_->get_name(), kDamagedMessage));
    }
  } catch (const std::runtime_error& error) {
    if (!stop_token.stop_requested()) {
      log_warning(std::format("The integrity check of {} could not run: {}.",
                              connection_->get_name(), error.what()));
    }
  }
  finished_.notify();
}

}  // namespace race2048::server
