// The identity and the owner of a file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace race2048 {

// While a file is open, no other file has its id.
struct FileId {
  uint64_t device = 0;
  uint64_t inode = 0;

  bool operator==(const FileId&) const = default;
};

struct FileOwner {
  uint32_t user = 0;
  uint32_t group = 0;
};

// Returns std::nullopt if `path` does not exist or is inaccessible.
std::optional<FileId> find_file_id(const std::filesystem::path& path);

// Returns std::nullopt unless this process runs as root and another user owns `path`.
std::optional<FileOwner> find_unprivileged_owner(const std::filesystem::path& path);

// Best effort. Changes only a directory, or a regular file with one link, that root owns.
void transfer_from_root(const std::filesystem::path& path, FileOwner owner);

}  // namespace race2048
