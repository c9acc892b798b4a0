// Benchmarks of leaderboard reads and result writes in the store, on each driver.
#include <benchmark/benchmark.h>

#include <map>
#include <random>

#include "server/server.h"
#include "server/store/engine/postgres/postgres.h"
#include "server/store/engine/postgres/sqlite_import.h"
#include "server/store/engine/sqlite.h"
#include "tests/bench/seeded_database.h"
#include "tests/support/databases.h"
#include "tests/support/store_client.h"

namespace race2048::server {
namespace {

using DatabaseFactory = std::unique_ptr<Database> (*)(benchmark::State&);

std::unique_ptr<Database> open_seeded_sqlite(benchmark::State& state) {
  return std::move(*open_sqlite(get_seeded_data_directory(state.range(0)) / kDatabaseFile));
}

std::unique_ptr<Database> open_seeded_postgres(benchmark::State& state) {
  static std::map<int64_t, std::string> urls;
  std::string& url = urls[state.range(0)];
  if (url.empty()) {
    url = get_shared_postgres().create_database();
    const auto from = open_seeded_sqlite(state);
    const auto to =
        open_postgres(*parse_postgres_url(url), std::string(16, 'm'), kBulkStatementTimeout);
    const Instant start = Clock::now();
    if (!import_sqlite(*from, **to)) std::abort();
    state.counters["move_s"] = Seconds(Clock::now() - start).count();
  }
  return race2048::open_postgres(url);
}

void add_seeded_player_args(benchmark::internal::Benchmark* benchmark) {
  benchmark->Arg(100)->Arg(10000)->Arg(100000)->Unit(benchmark::kMillisecond)->UseRealTime();
}

// Reads a random page of a random leaderboard and period, with a random viewer's rank.
void measure_leaderboard_page(benchmark::State& state, DatabaseFactory open) {
  const int64_t player_count = state.range(0);
  StoreClient client{std::make_unique<Store>(open(state))};
  const std::string sprint = make_leaderboard_key({}, false);
  const std::array<std::string, 3> leaderboards{sprint, make_mean_leaderboard_key(sprint),
                                                kRatingLeaderboardKey};
  std::mt19937 random(1);
  Clock::duration slowest{};
  for ([[maybe_unused]] const auto iteration : state) {
    const Instant start = Clock::now();
    const pb::Leaderboard page =
        client.read_leaderboard({.list = leaderboards[random() % 3],
                                 .period = static_cast<pb::Period>(random() % 3),
                                 .offset = static_cast<uint32_t>(random() % (player_count - 99)),
                                 .viewer = static_cast<PlayerId>(1 + random() % player_count)});
    slowest = std::max(slowest, Clock::now() - start);
    if (page.entries_size() != 100 || !page.has_own())
      state.SkipWithError("Expected 100 entries and the viewer's own entry");
  }
  state.counters["slowest_ms"] = 1000 * Seconds(slowest).count();
}
BENCHMARK_CAPTURE(measure_leaderboard_page, sqlite, open_seeded_sqlite)
    ->Apply(add_seeded_player_args)
    ->Iterations(1000);
BENCHMARK_CAPTURE(measure_leaderboard_page, postgres, open_seeded_postgres)
    ->Apply(add_seeded_player_args)
    ->Iterations(1000);

// Each race is a personal best for all four racers, and is rated.
void measure_store_race_of_four(benchmark::State& state, DatabaseFactory open) {
  StoreClient client{std::make_unique<Store>(open(state))};
  std::mt19937 random(1);
  uint64_t score = 100;
  for ([[maybe_unused]] const auto iteration : state) {
    std::vector<Player> racers;
    for (uint64_t id = 1 + random() % (state.range(0) - 3); racers.size() < 4; ++id)
      racers.push_back({PlayerId{id}});
    score += 4;
    if (!client.write_races(StoreClient::make_race_batch(racers, score)))
      state.SkipWithError("write_races failed");
  }
}
BENCHMARK_CAPTURE(measure_store_race_of_four, sqlite, open_seeded_sqlite)
    ->Apply(add_seeded_player_args)
    ->Iterations(200);
BENCHMARK_CAPTURE(measure_store_race_of_four, postgres, open_seeded_postgres)
    ->Apply(add_seeded_player_args)
    ->Iterations(200);

}  // namespace
}  // namespace race2048::server
