// Builds valid replays without a server.
#pragma once

#include <vector>

#include "shared/replay/replay_file.h"

namespace race2048 {

// Plays legal moves in seat 0 of a race on make_test_seed(1), and restarts a stuck board.
std::vector<Event> generate_moves(const RaceOptions& options, size_t move_count);

// A race on make_test_seed(1) that ends after `events`, with the standings that they lead to.
pb::Replay make_replay(const RaceOptions& options, std::vector<Event> events,
                       size_t seat_count = 1);

// Adds the magic bytes, the version and a valid checksum to any `payload`.
std::string wrap_replay_payload(const std::string& payload);

std::string repeat_bytes(const std::string& bytes, size_t count);

}  // namespace race2048
