#include "server/data_lock.h"

#include <format>
#include <sstream>

#include "server/store/spool/spool.h"
#include "shared/os/files.h"
#include "shared/os/process.h"

namespace race2048::server {
namespace {

constexpr const char* kLockFile = "server.lock";

StartFailure describe_lock_owner(const std::filesystem::path& lock_file) {
  const auto contents = read_small_file(lock_file);
  std::string program = "another program";
  std::string process = "unknown";
  std::string address;
  std::string token;
  std::istringstream(contents ? *contents : "") >> program >> process >> address >> token;

  StartFailure failure{std::format("The data in {} is in use by {} (process {}).",
                                   lock_file.parent_path().string(), program, process)};
  if (const auto listening = parse_address(address)) failure.lock_owner = {*listening, token};
  return failure;
}

bool is_server_file(const std::string& name) {
  const std::string database_stem = std::filesystem::path(kDatabaseFile).stem();
  return name == kLockFile || name == kServerIdFile || name.starts_with(kDatabaseFile) ||
         name.starts_with(database_stem + "-format-") || name.starts_with(kSpoolFile) ||
         name.starts_with("replaced-");
}

}  // namespace

Result<std::shared_ptr<DataLock>, StartFailure> DataLock::acquire(
    const std::filesystem::path& data_dir, std::string program) {
  auto lock = std::make_shared<DataLock>(data_dir, std::move(program));
  return lock->lock_current_paths().transform([&] { return lock; });
}

DataLock::DataLock(std::filesystem::path data_dir, std::string program)
    : data_dir_(std::move(data_dir)),
      lock_file_(data_dir_ / kLockFile),
      program_(std::move(program)),
      data_owner_(find_unprivileged_owner(data_dir_ / kDatabaseFile).or_else([&] {
        return find_unprivileged_owner(data_dir_);
      })) {}

DataLock::~DataLock() {
  if (!data_owner_ || !file_.is_current(lock_file_)) return;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(data_dir_, error); entry != std::default_sentinel;
       entry.increment(error)) {
    if (is_server_file(entry->path().filename())) transfer_from_root(entry->path(), *data_owner_);
  }
}

Status DataLock::renew() {
  const std::scoped_lock guard(mutex_);
  const auto locked = lock_current_paths();
  return locked ? Status() : Failure{locked.error().message};
}

void DataLock::publish_owner(const LockOwner& lock_owner) {
  const std::scoped_lock guard(mutex_);
  connection_info_ = format_address(lock_owner.address) + ' ' + lock_owner.host_token;
  write_lock_file();
}

bool DataLock::LockedPath::is_current(const std::filesystem::path& path) const {
  return id && id == find_file_id(path);
}

Result<bool> DataLock::LockedPath::try_lock(const std::filesystem::path& path) {
  auto new_lock = FileLock::try_lock(path);
  if (!new_lock) return Failure{new_lock.error()};
  if (!new_lock->has_value()) return false;
  lock = *std::move(new_lock);
  id = find_file_id(path);
  return true;
}

Result<void, StartFailure> DataLock::lock_current_paths() {
  if (file_.is_current(lock_file_)) return {};
  if (const Status created = ensure_directory(data_dir_); !created)
    return std::unexpected(StartFailure{created.error().message});
  // Some network file systems cannot lock a directory, so the file is locked too.
  if (!directory_.is_current(data_dir_) && !directory_.try_lock(data_dir_).value_or(true))
    return std::unexpected(describe_lock_owner(lock_file_));
  const Result<bool> is_locked = file_.try_lock(lock_file_);
  if (!is_locked) return std::unexpected(StartFailure{is_locked.error().message});
  if (!*is_locked) return std::unexpected(describe_lock_owner(lock_file_));
  write_lock_file();
  return {};
}

void DataLock::write_lock_file() {
  if (file_.lock)
    file_.lock->write_owner_info(
        std::format("{} {} {}\n", program_, get_process_id(), connection_info_));
}

bool is_data_directory_locked(const std::filesystem::path& data_dir) {
  if (std::error_code error; !std::filesystem::is_directory(data_dir, error)) return false;
  const auto lock = FileLock::try_lock(data_dir);
  return lock && !lock->has_value();
}

std::optional<LockOwner> read_last_lock_owner(const std::filesystem::path& data_dir) {
  return describe_lock_owner(data_dir / kLockFile).lock_owner;
}

}  // namespace race2048::server
