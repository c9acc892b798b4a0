// Benchmarks of the rules and the search, without networking.
#include <benchmark/benchmark.h>

#include "shared/bot/search.h"
#include "shared/replay/race_state.h"
#include "tests/support/boards.h"

namespace race2048 {
namespace {

void measure_move_with_spawn(benchmark::State& state) {
  RaceState race =
      start_race({.size = static_cast<int>(state.range(0)), .seed = make_test_seed(1)}, 1);
  uint32_t count = 0;
  for ([[maybe_unused]] const auto iteration : state) {
    const bool stuck = race.lanes[0].status == LaneStatus::Stuck;
    const Action action = stuck ? Action::Restart : to_move_action(kDirections[++count % 4]);
    benchmark::DoNotOptimize(apply_event(race, {.action = action}));
  }
}
BENCHMARK(measure_move_with_spawn)->Arg(3)->Arg(4)->Arg(8);

void measure_search(benchmark::State& state) {
  const Board board = make_board({{2, 0, 0, 0}, {4, 2, 0, 0}, {8, 16, 4, 0}, {256, 64, 32, 2}});
  for ([[maybe_unused]] const auto iteration : state) {
    benchmark::DoNotOptimize(
        find_best_move(board, RuleSet::Classic, static_cast<int>(state.range(0))));
  }
}
BENCHMARK(measure_search)->DenseRange(1, 3);

}  // namespace
}  // namespace race2048
