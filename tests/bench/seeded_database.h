// Server data directories, seeded through the store's write path.
#pragma once

#include <cstdint>
#include <filesystem>

namespace race2048::server {

// Each of `player_count` players has ten four-player Sprint results today, so every leaderboard
// contains every player. The directory is cached until the process exits.
std::filesystem::path get_seeded_data_directory(int64_t player_count);

// Stores the single-player replay `file` in a new database in `data`, and returns the race id.
std::string store_replay(const std::filesystem::path& data, const std::string& file);

}  // namespace race2048::server
