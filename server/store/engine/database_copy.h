// Copies of an open SQLite database that are verified, private and durable.
#pragma once

#include <filesystem>

#include "server/store/engine/database.h"
#include "shared/os/files.h"

namespace race2048::server {

// Creates `target` with mode 0600, once the copy has passed the full integrity check and is synced.
// Throws on failure, which includes an existing `target` if `if_exists` is Keep.
void write_database_copy(Database& sqlite, const std::filesystem::path& target, IfExists if_exists);

// Copies `sqlite`, which is `file` in `format`, to a sibling of `file`. Throws on failure.
void write_migration_backup(Database& sqlite, const std::filesystem::path& file, size_t format);

}  // namespace race2048::server
