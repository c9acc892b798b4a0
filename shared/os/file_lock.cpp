#include "shared/os/file_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <tuple>

namespace race2048 {

Result<std::optional<FileLock>> FileLock::try_lock(const std::filesystem::path& path) {
  FileDescriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  if (!file && errno == EISDIR) file = FileDescriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) return make_errno_failure("open", path);
  if (flock(file.get(), LOCK_EX | LOCK_NB) != 0) {
    if (errno == EWOULDBLOCK) return std::optional<FileLock>();
    return make_errno_failure("lock", path);
  }
  return std::optional(FileLock(std::move(file)));
}

void FileLock::write_owner_info(std::string_view owner_info) {
  std::ignore = pwrite(file_.get(), owner_info.data(), owner_info.size(), 0);
  std::ignore = ftruncate(file_.get(), std::ssize(owner_info));
}

}  // namespace race2048
