// Loads a race from the database and replays its event log.
#pragma once

#include <string>
#include <vector>

#include "server/store/engine/sql.h"
#include "shared/replay/event_log.h"

namespace race2048 {

struct StoredRace {
  pb::RaceHeader header;
  std::vector<Event> events;
  RaceState state;
};

// Throws if the race is missing or does not replay.
StoredRace read_stored_race(server::Database& database, const std::string& race_id);

// False for a void race.
bool has_stored_log(server::Database& database, const std::string& race_id);

}  // namespace race2048
