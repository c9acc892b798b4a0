#include "tests/sim/duels.h"

#include <random>

#include "shared/bot/search.h"
#include "tests/support/boards.h"

namespace race2048 {

Strategy make_stalling_strategy(ModeKind mode) {
  const Millis limit = get_mode_info(mode).idle_timeout;
  return {.moves_per_second = limit == Millis(0) ? 0.1 : 1 / (0.8 * Seconds(limit).count())};
}

DuelResult run_duel(const RaceOptions& options, uint32_t seed, const Strategy& first,
                    const Strategy& second, size_t rival_count) {
  // Half are flagged as bots: identical searches on identical tiles would play identical games.
  std::vector<server::Player> racers(1 + rival_count);
  for (size_t seat = 0; seat < racers.size(); ++seat) racers[seat].bot = (seed + seat) % 2 == 0;
  server::Race race({.seed = make_test_seed(seed),
                     .move_rate = {1000, 1000},
                     .options = options,
                     .racers = racers});
  std::mt19937 random(seed);
  std::vector<Instant> next_move_at(racers.size());
  std::vector<uint32_t> key_counts(racers.size());
  while (!race.has_ended()) {
    const auto seat =
        static_cast<Seat>(std::ranges::min_element(next_move_at) - next_move_at.begin());
    const Strategy& strategy = seat == 0 ? first : second;
    race.process_timers(next_move_at[seat]);
    const Game game = race.get_state().lanes[seat].game;
    std::optional<Direction> direction = find_best_move(game.board, options.rules, strategy.depth);
    for (bool slides = false; direction && strategy.kind == Strategy::Kind::CycleKeys && !slides;) {
      direction = kDirections[++key_counts[seat] % 4];
      slides = slide_board(game.board, *direction).moved;
    }
    if (direction) {
      race.apply_move(seat,
                      {game.attempt, race.get_sequences()[seat] + 1, to_move_action(*direction)},
                      next_move_at[seat]);
    }
    const double jitter = 0.8 + 0.4 * static_cast<double>(random() % 1000) / 1000;
    next_move_at[seat] += std::chrono::round<Millis>(Seconds(jitter / strategy.moves_per_second));
  }
  return {race.get_place(0) == 1, race.get_last_event_time()};
}

}  // namespace race2048
