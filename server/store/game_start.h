// A solo game or a daily attempt is stored before its player sees a tile. Otherwise a failed write
// and a restart would give a second attempt at the same seed.
#pragma once

#include "server/store/task.h"

namespace race2048::server {

struct GameStart {
  PreparedGame game;
  RaceSetup setup;
};

// Returns `start.game` with the race id and the seed of `start.setup`.
QueryResult<PreparedGame> record_game_start(const QueryContext& context, const GameStart& start);

}  // namespace race2048::server
