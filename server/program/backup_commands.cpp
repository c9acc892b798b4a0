#include "server/program/backup_commands.h"

#include <format>
#include <fstream>
#include <iostream>
#include <print>

#include "server/data_lock.h"
#include "server/program/databases.h"
#include "server/store/engine/backup.h"
#include "server/store/engine/sqlite_files.h"
#include "shared/os/files.h"
#include "shared/os/process.h"

namespace race2048::server {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kStandardStream = "-";

Status check_is_sqlite(const ServerSettings& settings) {
  if (settings.database.empty()) return check_database_is_configured(settings);
  return Failure{
      "This server's data is in PostgreSQL. Use pg_dump, and with every server stopped, "
      "pg_restore."};
}

// SQLite cannot use a pipe, so a stream passes through this file in the private data directory.
fs::path get_spool_path(const fs::path& data_dir) {
  return data_dir / std::format("spool-{}.db", get_process_id());
}

// A short write does not fail operator<<, so unread input is the sign of it.
bool copy_stream(std::istream& input, std::ostream& output) {
  if (input.peek() != EOF) output << input.rdbuf();
  return output.flush() && input.peek() == EOF;
}

Status back_up_to_stdout(const fs::path& data_dir) {
  if (is_stdout_terminal()) {
    return Failure{"backup -: stdout is a terminal. Redirect it to a file, and give docker -T."};
  }
  const fs::path spool_path = get_spool_path(data_dir);
  if (Status copied = back_up_database(data_dir / kDatabaseFile, spool_path); !copied)
    return copied;
  std::ifstream spool(spool_path, std::ios::binary);
  fs::remove(spool_path);  // Before writing, since a closed pipe ends the process.
  if (spool && copy_stream(spool, std::cout)) return {};
  return Failure{"backup -: cannot write the whole backup to stdout."};
}

Result<fs::path> restore_from_stdin(const fs::path& data_dir) {
  const fs::path spool_path = get_spool_path(data_dir);
  if (const Status created = ensure_private_file(spool_path); !created)
    return Failure{created.error()};
  std::ofstream spool(spool_path, std::ios::binary);
  auto replaced_directory =
      copy_stream(std::cin, spool)
          ? restore_database(spool_path, data_dir / kDatabaseFile)
          : Failure{std::format("restore -: cannot copy stdin to {}.", spool_path.string())};
  fs::remove(spool_path);
  return replaced_directory;
}

}  // namespace

Status run_backup(const ServerSettings& settings, const fs::path& backup_path) {
  if (Status sqlite = check_is_sqlite(settings); !sqlite) return sqlite;
  const fs::path& data_dir = settings.config.data_dir;
  if (!has_wal_file(data_dir / kDatabaseFile) && is_data_directory_locked(data_dir)) {
    return Failure{std::format(
        "{} is in use but has no write-ahead log, so a backup could lack results. Try again in a "
        "few seconds.",
        (data_dir / kDatabaseFile).string())};
  }
  if (backup_path == kStandardStream) return back_up_to_stdout(data_dir);
  Status copied = back_up_database(data_dir / kDatabaseFile, backup_path);
  if (copied) std::println("Backed up to {}.", backup_path.string());
  return copied;
}

Status run_restore(const ServerSettings& settings, const fs::path& backup_path) {
  if (Status sqlite = check_is_sqlite(settings); !sqlite) return sqlite;
  const fs::path& data_dir = settings.config.data_dir;
  const auto lock = DataLock::acquire(data_dir, kProgram);
  if (!lock) return Failure{lock.error().message + " Stop it first."};
  const bool is_stdin = backup_path == kStandardStream;
  const auto replaced_directory = is_stdin
                                      ? restore_from_stdin(data_dir)
                                      : restore_database(backup_path, data_dir / kDatabaseFile);
  if (!replaced_directory) return Failure{replaced_directory.error()};
  std::println("Restored {}.", is_stdin ? "the backup from stdin" : backup_path.string());
  if (!replaced_directory->empty())
    std::println("What it replaced is in {}.", replaced_directory->string());
  return {};
}

}  // namespace race2048::server
