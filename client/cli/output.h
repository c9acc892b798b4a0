// Standard output for all commands. A failed write is an error that names its cause.
#pragma once

#include <string_view>

#include "shared/base/result.h"

namespace race2048::client {

// Writes to the buffer of stdout, which is flushed when it is full.
Status buffer_output(std::string_view text);
// Writes `text` and flushes stdout.
Status write_output(std::string_view text);
Status flush_output();

}  // namespace race2048::client
