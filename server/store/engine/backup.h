// Database backup and restore.
#pragma once

#include <filesystem>

#include "shared/base/result.h"

namespace race2048::server {

// Safe while a server is writing, and does not block it. `backup_path` must not exist.
Status back_up_database(const std::filesystem::path& database,
                        const std::filesystem::path& backup_path);

// Requires that no server is running. Returns the directory to which the replaced files were
// moved, or an empty path if there were none.
Result<std::filesystem::path> restore_database(const std::filesystem::path& backup_path,
                                               const std::filesystem::path& database);

}  // namespace race2048::server
