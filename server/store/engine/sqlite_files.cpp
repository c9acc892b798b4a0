#include "server/store/engine/sqlite_files.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <sqlite3.h>

#include <format>

#include "server/store/engine/sql.h"

namespace race2048::server {
namespace {

constexpr const char* kVersionSql =
    "SELECT id, tick, schema_version FROM server, pragma_schema_version";

// Reads the main file alone, without locks and without the write-ahead log.
std::string make_immutable_uri(const std::filesystem::path& path) {
  std::string uri = "file:";
  for (const char character : path.string())
    uri += std::format("%{:02x}", static_cast<unsigned char>(character));
  return uri + "?immutable=1";
}

}  // namespace

bool has_wal_file(const std::filesystem::path& database) {
  std::error_code error;
  // SQLite puts it beside the target of a symbolic link.
  const std::filesystem::path target = std::filesystem::canonical(database, error);
  return !error && std::filesystem::exists(target.string() + "-wal", error);
}

SqliteFiles::SqliteFiles(std::filesystem::path path) : path_(std::move(path)) {}

SqliteFiles::State SqliteFiles::check_state(Database& connection) {
  const std::optional<FileId> id = find_file_id(path_);
  if (!id) return State::Deleted;
  if (id != id_) return State::Replaced;
  // Another program's checkpoint also changes the time, so the contents decide.
  if (const auto time = read_modification_time(); time != modification_time_) {
    if (is_overwritten(connection)) return State::Overwritten;
    modification_time_ = time;
  }
  const bool has_wal = find_file_id(wal_path_) == wal_id_ && find_file_id(shm_path_) == shm_id_;
  return has_wal ? State::Intact : State::WalDeleted;
}

void SqliteFiles::record_modification_time() { modification_time_ = read_modification_time(); }

void SqliteFiles::record_version(Database& connection) { version_ = read_version(connection); }

void SqliteFiles::remove_wal() const {
  std::filesystem::remove(wal_path_);
  std::filesystem::remove(shm_path_);
}

void SqliteFiles::detach_wal() const {
  std::error_code ignored_error;
  if (find_file_id(wal_path_) == wal_id_)
    std::filesystem::rename(wal_path_, wal_path_.string() + ".replaced", ignored_error);
  if (find_file_id(shm_path_) == shm_id_) std::filesystem::remove(shm_path_, ignored_error);
}

SqliteFiles::Version SqliteFiles::read_version(Database& database) {
  Rows row = run_query(database, kVersionSql);
  if (!row.next_row()) return {};
  return {row[0].to_string(), row[1].to_integer(), row[2].to_integer()};
}

std::filesystem::file_time_type SqliteFiles::read_modification_time() const {
  std::error_code ignored_error;
  return std::filesystem::last_write_time(path_, ignored_error);
}

bool SqliteFiles::is_overwritten(Database& connection) const {
  if (!version_) return false;
  try {
    SQLite::Database file(make_immutable_uri(path_), SQLite::OPEN_READONLY | SQLite::OPEN_URI);
    // Tolerates a header whose page count a partial checkpoint has put ahead of the file's size.
    file.exec("PRAGMA writable_schema = ON");
    SQLite::Statement row(file, kVersionSql);
    if (!row.executeStep() || row.getColumn(0).getString() != version_->server_id ||
        row.getColumn(1).getInt64() < version_->tick)
      return true;
    const int64_t schema_cookie = row.getColumn(2).getInt64();
    return schema_cookie != version_->schema_cookie &&
           schema_cookie != read_version(connection).schema_cookie;
  } catch (const SQLite::Exception& error) {
    const int code = error.getErrorCode();
    if (code == SQLITE_NOTADB || code == SQLITE_CORRUPT || code == SQLITE_ERROR) return true;
    throw;
  }
}

}  // namespace race2048::server
