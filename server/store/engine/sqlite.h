// The SQLite driver: one file, for one server.
#pragma once

#include <filesystem>
#include <memory>

#include "server/store/engine/database.h"
#include "shared/base/result.h"

namespace race2048::server {

inline constexpr uintmax_t kMinBackgroundCheckBytes = uintmax_t{16} << 20;

enum class MigrationBackup : uint8_t { Write, Skip };

// Creates `file` if it is missing, checks its integrity and migrates it. A file that is refused is
// left untouched. ":memory:" has no file. The backup of "a.db" in format 3 is "a-format-3.db".
//
// A file of at least kMinBackgroundCheckBytes that was closed cleanly and needs no migration is
// checked in the background instead. If that finds damage, all later writes throw.
Result<std::unique_ptr<Database>> open_sqlite(const std::filesystem::path& file,
                                              MigrationBackup backup = MigrationBackup::Write);

enum class OpenMode : uint8_t { ReadOnly, ReadWrite };

// Opens `file` without validation or migration, even while a server is using it. Throws. A
// read-only connection leaves a write-ahead log behind.
std::unique_ptr<Database> attach_sqlite(const std::filesystem::path& file,
                                        OpenMode mode = OpenMode::ReadOnly);

}  // namespace race2048::server
