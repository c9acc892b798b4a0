// Long outages of the phones or of the server, each with checks of what must survive it.
#pragma once

#include <span>

#include "tests/support/simulation.h"

namespace race2048 {

// Takes `phones` off the network for ten minutes. Each must come back to its room, and an owner
// must still own it.
void lock_phones(Simulation& simulation, std::span<SimulatedClient* const> phones);

// Freezes the server. No race may lose time, and each must log the interruption.
void freeze_server_and_check_clocks(Simulation& simulation, Simulation::FreezeKind kind,
                                    Clock::duration duration);

}  // namespace race2048
