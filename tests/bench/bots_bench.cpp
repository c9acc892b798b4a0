// Benchmarks of the packed board, replay verification and game review.
#include <benchmark/benchmark.h>

#include <random>

#include "shared/bot/bot.h"
#include "shared/bot/packed_board.h"
#include "shared/bot/review.h"
#include "shared/bot/search.h"
#include "shared/replay/replay_file.h"
#include "tests/bench/long_replay.h"
#include "tests/support/boards.h"

namespace race2048 {
namespace {

// Plays random moves, including scoring and tile spawning.
void measure_random_playouts(benchmark::State& state) {
  const PackedMoveTables& tables = PackedMoveTables::get_instance();
  uint64_t rng_state = 2048;
  const auto next_random = [&](uint32_t bound) {
    return static_cast<int>(((rng_state = rng_state * 6364136223846793005 + 1) >> 32) * bound >>
                            32);
  };
  const auto spawn_tile = [&](PackedBoard board) {
    const PackedBoard empty_mask = get_empty_cell_mask(board);
    return board | get_nth_cell(empty_mask, next_random(count_cells(empty_mask)))
                       << (next_random(10) == 0 ? 1 : 0);
  };
  int64_t moves = 0;
  for ([[maybe_unused]] const auto iteration : state) {
    PackedBoard board = spawn_tile(1);
    for (int first = next_random(4), tried = 0; tried < 4;) {
      PackedMoveTables::PackedSlideResult result =
          tables.slide_board(board, kDirections[(first + tried++) % 4]);
      if (result.board == board) continue;
      benchmark::DoNotOptimize(result.points);
      board = spawn_tile(result.board);
      first = next_random(4);
      tried = 0;
      ++moves;
    }
  }
  state.SetItemsProcessed(moves);
}
BENCHMARK(measure_random_playouts);

void measure_verify_20000_moves(benchmark::State& state) {
  const std::string file = make_replay_file(20000, static_cast<int>(state.range(0)));
  for ([[maybe_unused]] const auto iteration : state) {
    if (!read_replay(file)) state.SkipWithError("read_replay failed");
  }
}
BENCHMARK(measure_verify_20000_moves)->Arg(4)->Arg(8)->Unit(benchmark::kMillisecond);

void measure_review_1000_moves(benchmark::State& state) {
  const GameConfig config{.size = static_cast<int>(state.range(0)), .seed = make_test_seed(1)};
  std::vector<PlayedMove> moves;
  for (Game game = start_game(config, 0); moves.size() < 1000;) {
    const auto move = find_best_move(game.board, config.rules, 2);
    if (move) moves.push_back({game.board, *move});
    game =
        move ? play_turn(config, game, *move).value_or(game) : start_game(config, game.attempt + 1);
  }
  for ([[maybe_unused]] const auto iteration : state) {
    Review review(config.rules);
    for (const PlayedMove& move : moves) review.evaluate_move(move);
    benchmark::DoNotOptimize(review.get_accuracy());
  }
}
BENCHMARK(measure_review_1000_moves)
    ->Arg(3)
    ->Arg(4)
    ->Arg(5)
    ->Arg(6)
    ->Arg(8)
    ->Iterations(2)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace race2048
