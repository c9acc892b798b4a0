#include "shared/os/files.h"

#include <fcntl.h>
#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <format>

#include "shared/os/descriptor.h"

namespace race2048 {
namespace {

namespace fs = std::filesystem;

bool write_all(const FileDescriptor& file, std::string_view contents) {
  while (!contents.empty()) {
    const ssize_t written = write(file.get(), contents.data(), contents.size());
    if (written < 0) return false;
    contents.remove_prefix(written);
  }
  return true;
}

// Returns false and sets errno, to EEXIST if `to` exists.
bool rename_without_replacing(const char* from, const char* to) {
  if (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0) return true;
  if (errno != EINVAL && errno != ENOSYS) return false;
  // NFS lacks that flag but has hard links. FAT under FUSE has neither, so the check is not atomic.
  if (link(from, to) == 0) return unlink(from) == 0;
  if (errno != EEXIST && access(to, F_OK) != 0) return rename(from, to) == 0;
  errno = EEXIST;
  return false;
}

}  // namespace

fs::path get_default_data_directory() {
  if (const char* data = std::getenv("XDG_DATA_HOME"); data != nullptr && data[0] == '/') {
    return fs::path(data) / "race2048";
  }
  const char* home = std::getenv("HOME");
  if (home == nullptr || home[0] == '\0') {
    const passwd* user = getpwuid(getuid());
    home = user != nullptr ? user->pw_dir : ".";
  }
  return fs::path(home) / ".local/share/race2048";
}

Status ensure_directory(const fs::path& directory) {
  const fs::path path = directory.has_filename() ? directory : directory.parent_path();
  std::error_code error;
  if (fs::is_directory(path, error)) return {};
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
  if (mkdir(path.c_str(), 0700) == 0) return sync_parent_directory(path);
  const Failure failure = make_errno_failure("create", directory);
  // Another process may have created it meanwhile.
  return fs::is_directory(path, error) ? Status() : failure;
}

Result<std::string> read_small_file(const fs::path& path, size_t max_bytes) {
  const FileDescriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  // Reads in chunks, so that `max_bytes` is not preallocated and a pipe is read to EOF.
  std::string contents;
  std::array<char, 65536> chunk;
  for (ssize_t size = 1; size > 0 && contents.size() <= max_bytes;) {
    size = file ? read(file.get(), chunk.data(), chunk.size()) : -1;
    if (size < 0) return make_errno_failure("read", path);
    contents.append(chunk.data(), size);
  }
  if (contents.size() <= max_bytes) return contents;
  return Failure{std::format("{} is larger than {} KB.", path.string(), max_bytes / 1024)};
}

Status write_atomically(const fs::path& path, std::string_view contents, IfExists if_exists) {
  std::string temp_path = path.string() + ".XXXXXX";
  const FileDescriptor file(mkostemp(temp_path.data(), O_CLOEXEC));
  if (!file) return make_errno_failure("write", path);

  const Result<bool> is_committed = write_all(file, contents)
                                        ? commit_file(temp_path, path, if_exists)
                                        : make_errno_failure("write", path);
  unlink(temp_path.c_str());
  return is_committed ? Status() : Failure{is_committed.error()};
}

Result<bool> commit_file(const fs::path& temp_path, const fs::path& path, IfExists if_exists) {
  const FileDescriptor file(open(temp_path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file || fsync(file.get()) != 0) return make_errno_failure("write", path);
  const bool is_renamed = if_exists == IfExists::Replace
                              ? rename(temp_path.c_str(), path.c_str()) == 0
                              : rename_without_replacing(temp_path.c_str(), path.c_str());
  if (!is_renamed && (if_exists == IfExists::Replace || errno != EEXIST))
    return make_errno_failure("write", path);
  return sync_parent_directory(path).transform([&] { return is_renamed; });
}

Status sync_parent_directory(const fs::path& path) {
  const fs::path parent = path.has_parent_path() ? path.parent_path() : ".";
  const FileDescriptor directory(open(parent.c_str(), O_RDONLY | O_CLOEXEC));
  // EINVAL: the file system cannot sync a directory.
  if (directory && (fsync(directory.get()) == 0 || errno == EINVAL)) return {};
  return make_errno_failure("sync", parent);
}

Status ensure_private_file(const fs::path& path) {
  // O_EXCL, because closing an existing file would release this process's POSIX locks on it.
  const FileDescriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  return file || errno == EEXIST ? Status() : make_errno_failure("create", path);
}

Status reserve_file_space(const fs::path& path, size_t size) {
  const FileDescriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  if (!file) return make_errno_failure("write", path);
  const off_t old_size = lseek(file.get(), 0, SEEK_END);
  if (std::cmp_greater_equal(old_size, size)) return {};
  errno = posix_fallocate(file.get(), old_size, static_cast<off_t>(size) - old_size);
  if (errno != 0 || fsync(file.get()) != 0) return make_errno_failure("write", path);
  return sync_parent_directory(path);
}

Status overwrite_file(const fs::path& path, std::string_view contents) {
  if (Status reserved = reserve_file_space(path, contents.size()); !reserved) return reserved;
  const FileDescriptor file(open(path.c_str(), O_WRONLY | O_CLOEXEC));
  if (file && write_all(file, contents) && fsync(file.get()) == 0) return {};
  return make_errno_failure("write", path);
}

}  // namespace race2048
