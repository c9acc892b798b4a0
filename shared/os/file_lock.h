// An exclusive file lock, released when the process exits or crashes. The file describes its owner.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "shared/base/result.h"
#include "shared/os/descriptor.h"

namespace race2048 {

class FileLock {
 public:
  // Returns std::nullopt if the lock is already held; the file then contains the owner's info.
  // `path` may be a directory, which has no such info.
  static Result<std::optional<FileLock>> try_lock(const std::filesystem::path& path);

  // Best effort: on a full disk the lock still holds.
  void write_owner_info(std::string_view owner_info);

 private:
  explicit FileLock(FileDescriptor file) : file_(std::move(file)) {}

  FileDescriptor file_;
};

}  // namespace race2048
