// Benchmarks a strike of the oldest result, which recomputes every later race, on each driver.
#include <benchmark/benchmark.h>

#include <random>

#include "server/store/engine/postgres/postgres.h"
#include "server/store/engine/postgres/sqlite_import.h"
#include "server/store/engine/sqlite.h"
#include "server/store/tables/host_actions.h"
#include "tests/support/databases.h"
#include "tests/support/store_client.h"

namespace race2048::server {
namespace {

constexpr int kRecomputedRaceCount = 10000;

// Rated Sprints, 200 on one day of each week.
void write_sprint_history(const std::filesystem::path& file, int64_t player_count,
                          int64_t racer_count) {
  auto database = std::move(*open_sqlite(file));
  execute_sql(*database, "PRAGMA synchronous = OFF");
  StoreClient client{std::make_unique<Store>(std::move(database)), WallTime()};
  std::vector<Player> players;
  while (std::ssize(players) < player_count)
    players.push_back(client.get_or_create_player("player " + std::to_string(players.size())));
  std::mt19937 random(2048);
  RaceBatch batch;
  for (int race = 1; race <= kRecomputedRaceCount; ++race) {
    std::ranges::shuffle(players, random);
    const RaceBatch next = StoreClient::make_race_batch(
        {players.begin(), players.begin() + racer_count}, 100 + random() % 5000, {});
    batch.opened.push_back(next.opened.front());
    for (Standing& standing : batch.closed.emplace_back(next.closed.front()).standings)
      standing.time = RaceTime(200000 - 20 * standing.sort_key);
    if (race % 200 != 0) continue;
    client.now = WallTime(std::chrono::weeks(race / 200));
    if (!client.write_races(std::exchange(batch, {}))) std::abort();
  }
}

void measure_recompute(benchmark::State& state, bool on_postgres) {
  const TempDir directory;
  write_sprint_history(directory / "history.db", state.range(0), state.range(1));
  std::unique_ptr<Database> database = std::move(*open_sqlite(directory / "history.db"));
  if (on_postgres) {
    auto postgres =
        std::move(*open_postgres(*parse_postgres_url(get_shared_postgres().create_database()),
                                 std::string(16, 'm'), kBulkStatementTimeout));
    if (!import_sqlite(*database, *postgres)) std::abort();
    database = std::move(postgres);
  }
  Store store(std::move(database));
  pb::HostCommand command;
  Clock::duration longest_slice{};
  for ([[maybe_unused]] const auto iteration : state) {
    command.set_strike(command.strike() + 1);
    Instant slice_start = Clock::now();
    if (!store.run_query(execute_host_command, command)) state.SkipWithError("The strike failed");
    for (; store.get_background_work_deadline() != kNever; store.run_background_work()) {
      const Instant now = Clock::now();
      longest_slice = std::max(longest_slice, now - std::exchange(slice_start, now));
    }
  }
  state.counters["longest_slice_ms"] = 1000 * Seconds(longest_slice).count();
}

void add_history_args(benchmark::internal::Benchmark* benchmark) {
  benchmark->ArgNames({"players", "racers"})->Args({30, 4})->Args({30, 16})->Args({300, 4});
  benchmark->Args({1000, 4})->Iterations(1)->Unit(benchmark::kMillisecond)->UseRealTime();
}
BENCHMARK_CAPTURE(measure_recompute, sqlite, false)->Apply(add_history_args);
BENCHMARK_CAPTURE(measure_recompute, postgres, true)->Apply(add_history_args);

}  // namespace
}  // namespace race2048::server
