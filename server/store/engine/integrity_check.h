// SQLite's full integrity check, which reads every page and compares each index with its table.
#pragma once

#include <atomic>
#include <memory>
#include <thread>

#include "server/store/engine/database.h"
#include "shared/os/wait.h"

struct sqlite3;

namespace race2048::server {

inline constexpr const char* kDamagedMessage =
    "it is damaged; race2048-server restore puts a backup in its place";

// Throws if the check cannot run.
bool is_corrupt(Database& sqlite);

// Runs is_corrupt() on its own thread, and logs any damage. The destructor cancels it.
class BackgroundIntegrityCheck {
 public:
  // `handle` belongs to `connection`.
  BackgroundIntegrityCheck(std::unique_ptr<Database> connection, sqlite3* handle);
  ~BackgroundIntegrityCheck();

  bool has_found_damage() const { return has_found_damage_; }

 private:
  void run_check(const std::stop_token& stop_token);

  std::unique_ptr<Database> connection_;
  sqlite3* handle_;
  std::atomic<bool> has_found_damage_ = false;
  WakeEvent finished_;
  std::jthread thread_;
};

}  // namespace race2048::server
