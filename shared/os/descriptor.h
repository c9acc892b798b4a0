// An owned POSIX file descriptor.
#pragma once

#include <filesystem>
#include <string_view>
#include <utility>

#include "shared/base/result.h"

namespace race2048 {

class FileDescriptor {
 public:
  explicit FileDescriptor(int descriptor = -1) : descriptor_(descriptor) {}
  FileDescriptor(FileDescriptor&& other) noexcept
      : descriptor_(std::exchange(other.descriptor_, -1)) {}
  FileDescriptor& operator=(FileDescriptor&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  ~FileDescriptor();

  explicit operator bool() const { return descriptor_ >= 0; }
  int get() const { return descriptor_; }

 private:
  int descriptor_;
};

// Returns the error "Cannot <verb> <path>: <errno message>."
Failure make_errno_failure(std::string_view verb, const std::filesystem::path& path);

}  // namespace race2048
