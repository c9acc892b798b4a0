#include "client/cli/output.h"

#include <cstdio>

#include "shared/os/descriptor.h"

namespace race2048::client {

Status buffer_output(std::string_view text) {
  // On a line-buffered stream, fwrite() can return the full count although its flush has failed.
  std::fwrite(text.data(), 1, text.size(), stdout);
  if (std::ferror(stdout) == 0) return {};
  return make_errno_failure("write to", "standard output");
}

Status write_output(std::string_view text) { return buffer_output(text).and_then(flush_output); }

Status flush_output() {
  if (std::fflush(stdout) == 0) return {};
  return make_errno_failure("write to", "standard output");
}

}  // namespace race2048::client
