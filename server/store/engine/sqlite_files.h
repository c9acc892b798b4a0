// Detects that the files of an open SQLite database have been deleted or replaced. SQLite does not:
// it keeps committing to descriptors that no path reaches.
#pragma once

#include <filesystem>
#include <optional>

#include "server/store/engine/database.h"
#include "shared/os/file_status.h"

namespace race2048::server {

// A clean close deletes the write-ahead log.
bool has_wal_file(const std::filesystem::path& database);

class SqliteFiles {
 public:
  enum class State : uint8_t {
    Intact,
    WalDeleted,   // The -wal or the -shm file is missing, or is another file.
    Deleted,      // The main file is missing.
    Replaced,     // The main file's path leads to another file.
    Overwritten,  // The main file holds another database.
  };

  // Records the files that are now at `path` and beside it.
  explicit SqliteFiles(std::filesystem::path path);

  const std::filesystem::path& get_path() const { return path_; }
  // `connection` has these files open.
  State check_state(Database& connection);

  // Call after this process has written to the main file.
  void record_modification_time();
  // Call when the main file holds every commit of `connection`.
  void record_version(Database& connection);

  // Deletes the -wal and -shm files.
  void remove_wal() const;
  // Renames the recorded -wal file, since SQLite would apply it to a replaced main file.
  void detach_wal() const;

 private:
  struct Version {
    std::string server_id;
    int64_t tick = 0;
    int64_t schema_cookie = 0;  // A backup's differs from its source's.
  };

  static Version read_version(Database& database);
  std::filesystem::file_time_type read_modification_time() const;
  bool is_overwritten(Database& connection) const;

  std::filesystem::path path_;
  std::filesystem::path wal_path_ = path_.string() + "-wal";
  std::filesystem::path shm_path_ = path_.string() + "-shm";
  std::optional<FileId> id_ = find_file_id(path_);
  std::optional<FileId> wal_id_ = find_file_id(wal_path_);
  std::optional<FileId> shm_id_ = find_file_id(shm_path_);
  std::filesystem::file_time_type modification_time_ = read_modification_time();
  std::optional<Version> version_;
};

}  // namespace race2048::server
