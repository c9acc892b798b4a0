#include "shared/os/file_status.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <tuple>

#include "shared/os/descriptor.h"

namespace race2048 {

std::optional<FileId> find_file_id(const std::filesystem::path& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  return FileId{status.st_dev, status.st_ino};
}

std::optional<FileOwner> find_unprivileged_owner(const std::filesystem::path& path) {
  struct stat status{};
  if (geteuid() != 0 || stat(path.c_str(), &status) != 0 || status.st_uid == 0) return std::nullopt;
  return FileOwner{status.st_uid, status.st_gid};
}

void transfer_from_root(const std::filesystem::path& path, FileOwner owner) {
  // `owner` can write to the parent directory, so `path` may be a link to any file of root's.
  const FileDescriptor file(open(path.c_str(), O_PATH | O_NOFOLLOW | O_CLOEXEC));
  struct stat status{};
  if (!file || fstat(file.get(), &status) != 0 || status.st_uid != 0) return;
  if (S_ISDIR(status.st_mode) || (S_ISREG(status.st_mode) && status.st_nlink == 1))
    std::ignore = fchownat(file.get(), "", owner.user, owner.group, AT_EMPTY_PATH);
}

}  // namespace race2048
