#include "server/store/game_start.h"

#include "server/store/tables/races.h"

namespace race2048::server {

QueryResult<PreparedGame> record_game_start(const QueryContext& context, const GameStart& start) {
  const RaceSetup& setup = start.setup;
  RaceBatch batch{.opened = {setup}};
  // Stored as paused: if its player disconnects first, it must not block journal truncation.
  if (!get_mode_info(setup.options.mode).is_resumable)
    batch.closed.push_back({.id = setup.id, .options = setup.options, .ended = false});
  const auto written = write_races(context, std::make_shared<const RaceBatch>(std::move(batch)));
  if (!written) return std::unexpected(written.error());
  PreparedGame game = start.game;
  game.race_id = setup.id;
  game.seed = setup.seed;
  return game;
}

}  // namespace race2048::server
