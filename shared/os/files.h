// The data directory, and files that must survive a crash. No function requires hard links or
// chmod, which FAT and exFAT lack.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "shared/base/result.h"

namespace race2048 {

// $XDG_DATA_HOME/race2048, or ~/.local/share/race2048.
std::filesystem::path get_default_data_directory();

// Creates `directory` with mode 0700 if it does not exist.
Status ensure_directory(const std::filesystem::path& directory);

Result<std::string> read_small_file(const std::filesystem::path& path, size_t max_bytes = 65536);

enum class IfExists : uint8_t { Replace, Keep };

// After a crash or power failure, `path` holds either its old contents or all of `contents`.
Status write_atomically(const std::filesystem::path& path, std::string_view contents,
                        IfExists if_exists);

// Syncs `temp_path`, renames it to `path` and syncs the directory. Returns false, and leaves
// `temp_path`, if `if_exists` is Keep and `path` exists.
Result<bool> commit_file(const std::filesystem::path& temp_path, const std::filesystem::path& path,
                         IfExists if_exists);

// Makes the creation, renaming or removal of `path` durable.
Status sync_parent_directory(const std::filesystem::path& path);

// Creates `path`, empty and with mode 0600, if it does not exist.
Status ensure_private_file(const std::filesystem::path& path);

// Allocates disk space for the first `size` bytes of `path`, which it creates with mode 0600 if
// needed. The contents are kept.
Status reserve_file_space(const std::filesystem::path& path, size_t size);

// Writes `contents` durably at offset 0, without truncating `path`. Within reserved space this
// succeeds on a full disk. If `contents` does not fit, the old contents are kept.
Status overwrite_file(const std::filesystem::path& path, std::string_view contents);

}  // namespace race2048
