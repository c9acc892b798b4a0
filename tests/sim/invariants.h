// Invariants checked during and after a random scenario.
#pragma once

#include "tests/support/simulation.h"

namespace race2048 {

// Room invariants, which hold after every simulation step.
void check_rooms(const server::Hub& hub);

// Call at the end. Every race has ended, replays, and obeyed the rate limit; the leaderboards and
// ratings are consistent with the results.
void check_database(server::Database& database);

// The live updates and results that `client` received match the replay of the stored logs.
void check_received_messages(server::Database& database, const SimulatedClient& client);

// Each move that `client` sent was applied once and in order, until its race or its lane ended.
void check_moves_were_played_once(server::Database& database, const SimulatedClient& client);

}  // namespace race2048
