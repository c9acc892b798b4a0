#include "tests/client/screens/solo/stored_solo.h"

#include "client/net/key_file.h"
#include "server/store/engine/sqlite.h"
#include "server/store/store.h"
#include "server/store/tables/players.h"
#include "server/store/tables/races.h"
#include "shared/bot/search.h"
#include "shared/replay/sort_key.h"
#include "tests/support/boards.h"

namespace race2048::client {

Direction store_nearly_won_game(const std::filesystem::path& data_dir) {
  const RaceOptions options{.mode = ModeKind::Solo};
  const std::string key = load_identity(data_dir / "identity.key")->get_public_key();
  server::Store store(std::move(*server::open_sqlite(data_dir / "race2048.db")));
  const auto claimed = store.run_query(server::claim_name, {key, "maple"}, WallTime());
  const server::Player player{claimed.value().player.value().id};

  for (uint32_t seed = 0;; ++seed) {
    RaceState state = start_race(make_game_config(options, make_test_seed(seed)), 1);
    const Board& board = state.lanes[0].game.board;
    std::vector<Event> log;
    while (const auto move = find_best_move(board, options.rules, 2)) {
      if (slide_board(board, *move).board.get_highest_tile() == 2048) {
        const server::RaceBatch batch{
            .opened = {{.seed = make_test_seed(seed), .options = options, .racers = {player}}},
            .closed = {{.options = options,
                        .log = log,
                        .standings = {{.player = player,
                                       .place = 1,
                                       .game = state.lanes[0].game,
                                       .sort_key = compute_sort_key(options.mode, state.lanes[0])}},
                        .ended = false}}};
        store.run_query(server::write_races, std::make_shared<server::RaceBatch>(batch), WallTime())
            .value();
        return *move;
      }
      apply_event(state, log.emplace_back(Event{.action = to_move_action(*move)}));
    }
  }
}

}  // namespace race2048::client
