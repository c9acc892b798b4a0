#include "shared/os/descriptor.h"

#include <unistd.h>

#include <cerrno>
#include <format>

namespace race2048 {

FileDescriptor::~FileDescriptor() {
  if (descriptor_ >= 0) close(descriptor_);
}

Failure make_errno_failure(std::string_view verb, const std::filesystem::path& path) {
  const std::string reason = std::generic_category().message(errno);
  return Failure{std::format("Cannot {} {}: {}.", verb, path.string(), reason)};
}

}  // namespace race2048
