// The exclusive lock on a server's data directory. The directory itself is locked, so deleting a
// file in it releases nothing. The lock file records the owner's program, process id, address and
// host token.
#pragma once

#include <filesystem>
#include <mutex>

#include "server/server.h"
#include "shared/os/file_lock.h"
#include "shared/os/file_status.h"

namespace race2048::server {

// Thread-safe.
class DataLock {
 public:
  // Creates `data_dir` if it does not exist.
  static Result<std::shared_ptr<DataLock>, StartFailure> acquire(
      const std::filesystem::path& data_dir, std::string program);

  DataLock(std::filesystem::path data_dir, std::string program);
  // Under sudo, transfers the server's files to the user who owned the data.
  ~DataLock();

  // Recreates and locks the directory and the lock file, if they have been deleted or replaced.
  // Fails if another process has locked them first.
  Status renew();

  void publish_owner(const LockOwner& lock_owner);

 private:
  struct LockedPath {
    std::optional<FileLock> lock;
    std::optional<FileId> id;

    bool is_current(const std::filesystem::path& path) const;
    // Returns false if another process holds the lock.
    Result<bool> try_lock(const std::filesystem::path& path);
  };

  Result<void, StartFailure> lock_current_paths();
  void write_lock_file();

  std::filesystem::path data_dir_;
  std::filesystem::path lock_file_;
  std::string program_;
  std::optional<FileOwner> data_owner_;
  std::mutex mutex_;
  std::string connection_info_;
  LockedPath directory_;
  LockedPath file_;
};

// Holds the lock for an instant, during which a server cannot start.
bool is_data_directory_locked(const std::filesystem::path& data_dir);

// Does not take the lock, so it cannot keep a server from starting. The owner may have exited.
std::optional<LockOwner> read_last_lock_owner(const std::filesystem::path& data_dir);

}  // namespace race2048::server
