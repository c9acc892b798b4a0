// Players who try to gain from the rules rather than from playing.
#pragma once

#include <string>

#include "tests/support/simulation.h"

namespace race2048 {

enum class CheatKind : uint8_t {
  LeaveBeforePlay,  // In the countdown or at Go, to hand a rival a rating.
  LeaveWhenLosing,
  AbortWhenLosing,  // As the room's owner.
};

// Has `client` cheat in its current race or its next, if it gets the chance within 30 s.
void schedule_cheat(Simulation& simulation, SimulatedClient& client, CheatKind kind);

// Reconnects one player again and again to send more than the limits allow, and adds a test failure
// if the server accepts more.
void try_to_refill_limits(Simulation& simulation, const std::string& name);

}  // namespace race2048
