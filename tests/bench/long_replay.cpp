#include "tests/bench/long_replay.h"

#include "shared/bot/search.h"
#include "tests/support/boards.h"
#include "tests/support/replay_builder.h"

namespace race2048 {

std::string make_replay_file(uint32_t move_count, int size) {
  const RaceOptions options{.mode = ModeKind::Timed, .size = size, .minutes = 5, .no_limits = true};
  RaceState race = start_race(make_game_config(options, make_test_seed(1)), 1);
  const Lane& lane = race.lanes[0];
  std::vector<Event> log;
  while (lane.move_count < move_count) {
    const auto move = find_best_move(lane.game.board, options.rules, 1);
    const Action action = move ? to_move_action(*move) : Action::Restart;
    apply_event(race, log.emplace_back(Event{RaceTime(4 * log.size()), 0, action}));
  }
  return write_replay(make_replay(options, std::move(log)));
}

}  // namespace race2048
