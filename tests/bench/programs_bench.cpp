// Benchmarks of the executables, through their CLI and HTTP interfaces.
#include <benchmark/benchmark.h>

#include <format>

#include "tests/bench/http_get.h"
#include "tests/bench/long_replay.h"
#include "tests/bench/seeded_database.h"
#include "tests/e2e/support/programs.h"
#include "tests/support/temp_dir.h"

namespace race2048 {
namespace {

using server::get_seeded_data_directory;

void use_wall_milliseconds(benchmark::internal::Benchmark* benchmark) {
  benchmark->Unit(benchmark::kMillisecond)->UseRealTime();
}

void add_database_size_args(benchmark::internal::Benchmark* benchmark) {
  use_wall_milliseconds(benchmark->Arg(0)->Arg(100000));
}

// Time until the server listens. range(1) is nonzero if the previous run ended with SIGKILL.
void measure_server_start(benchmark::State& state) {
  const std::filesystem::path data = get_seeded_data_directory(state.range(0));
  const int stop_signal = state.range(1) != 0 ? SIGKILL : SIGTERM;
  DedicatedServer(data).process.stop(stop_signal);
  for ([[maybe_unused]] const auto iteration : state) {
    DedicatedServer server(data);
    state.PauseTiming();
    connect_as(std::format("visitor {}", state.iterations()), server.address);
    server.process.stop(stop_signal);
    state.ResumeTiming();
  }
}
BENCHMARK(measure_server_start)
    ->ArgsProduct({{0, 100000}, {0, 1}})
    ->Apply(use_wall_milliseconds)
    ->Iterations(5);

void measure_http_leaderboard(benchmark::State& state, const char* path) {
  const DedicatedServer server(get_seeded_data_directory(state.range(0)));
  measure_http_get(state, path);
}
BENCHMARK_CAPTURE(measure_http_leaderboard, top_100, "/api/leaderboard?limit=100")
    ->Apply(add_database_size_args)
    ->Iterations(200);
BENCHMARK_CAPTURE(measure_http_leaderboard, whole_list, "/api/leaderboard")
    ->Apply(add_database_size_args)
    ->Iterations(1);

void measure_http_replay(benchmark::State& state) {
  const TempDir data;
  const std::string id = server::store_replay(data.get_path(), make_replay_file(state.range(0), 8));
  const DedicatedServer server(data.get_path());
  measure_http_get(state, "/api/replays/" + to_hex(id));
}
BENCHMARK(measure_http_replay)->Arg(100)->Arg(50000)->Apply(use_wall_milliseconds)->Iterations(20);

void measure_cli_leaderboard(benchmark::State& state, const char* limit) {
  const DedicatedServer server(get_seeded_data_directory(state.range(0)));
  for ([[maybe_unused]] const auto iteration : state)
    run_or_throw(get_cli_command() + Command{"leaderboard", "--limit", limit});
}
BENCHMARK_CAPTURE(measure_cli_leaderboard, top_100, "100")
    ->Apply(add_database_size_args)
    ->Iterations(20);
BENCHMARK_CAPTURE(measure_cli_leaderboard, whole_list, "100000")
    ->Apply(add_database_size_args)
    ->Iterations(1);

void measure_cli_replay(benchmark::State& state, const char* command) {
  const TempDir directory;
  write_file(directory / "replay",
             make_replay_file(state.range(0), static_cast<int>(state.range(1))));
  for ([[maybe_unused]] const auto iteration : state)
    run_or_throw(get_cli_command() + Command{"replay", command, directory / "replay"});
}

void add_replay_size_args(benchmark::internal::Benchmark* benchmark) {
  use_wall_milliseconds(benchmark->ArgsProduct({{100, 50000}, {3, 8}})->Iterations(5));
}
BENCHMARK_CAPTURE(measure_cli_replay, verify, "verify")->Apply(add_replay_size_args);
BENCHMARK_CAPTURE(measure_cli_replay, show, "show")->Apply(add_replay_size_args);

}  // namespace
}  // namespace race2048
