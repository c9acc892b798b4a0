// Writes a long solo game directly to a profile's database.
#pragma once

#include <filesystem>

#include "shared/rules/options.h"

namespace race2048::client {

// Stores the game for the player "maple". Returns the next move, which creates the 2048 tile.
Direction store_nearly_won_game(const std::filesystem::path& data_dir);

}  // namespace race2048::client
