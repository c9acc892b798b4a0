// An identity on disk: its 32-byte seed in hexadecimal, readable by its owner alone.
#pragma once

#include <filesystem>

#include "shared/base/result.h"
#include "shared/wire/identity.h"

namespace race2048::client {

// Creates `file` if it is missing. A corrupt file is an error, and is never overwritten: the
// player's name and history depend on the key.
Result<Identity> load_identity(const std::filesystem::path& file);

}  // namespace race2048::client
