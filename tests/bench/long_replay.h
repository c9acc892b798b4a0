// Generates replay files of any length.
#pragma once

#include <cstdint>
#include <string>

namespace race2048 {

// A Timed race of `move_count` moves. A stuck board restarts.
std::string make_replay_file(uint32_t move_count, int size);

}  // namespace race2048
