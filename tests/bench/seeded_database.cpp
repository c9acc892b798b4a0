#include "tests/bench/seeded_database.h"

#include <malloc.h>

#include <map>
#include <numeric>
#include <random>

#include "server/server.h"
#include "server/store/engine/sql.h"
#include "server/store/engine/sqlite.h"
#include "server/store/store.h"
#include "server/store/tables/players.h"
#include "server/store/tables/races.h"
#include "shared/replay/replay_file.h"
#include "tests/support/temp_dir.h"

namespace race2048::server {
namespace {

constexpr int kGamesPerPlayer = 10;

void add_race(RaceBatch& batch, std::span<const int64_t> racers, std::mt19937& random) {
  RaceId id;
  std::ranges::generate(id, std::ref(random));
  batch.opened.push_back({.id = id});
  batch.closed.push_back({.id = id});
  RaceTime time(60000);
  for (uint32_t place = 1; place <= racers.size(); ++place) {
    time += RaceTime(random() % 20000);
    batch.closed.back().standings.push_back({{static_cast<PlayerId>(racers[place - 1])},
                                             place,
                                             {.score = 4500, .turn = 260},
                                             time,
                                             1000000 - time.count()});
  }
}

void seed_store(Store store, int64_t player_count) {
  std::mt19937 random(2048);
  for (int64_t number = 1; number <= player_count; ++number) {
    const std::string name = "player " + std::to_string(number);
    if (!store.run_query(claim_name, {name, name})) std::abort();
  }
  std::vector<int64_t> ids(player_count);
  std::ranges::iota(ids, 1);
  for (int round = 0; round < kGamesPerPlayer; ++round) {
    std::ranges::shuffle(ids, random);
    for (auto remaining = std::span(ids); !remaining.empty();) {
      const auto batch = std::make_shared<RaceBatch>();
      for (; !remaining.empty() && batch->closed.size() < 2500; remaining = remaining.subspan(4))
        add_race(*batch, remaining.first(4), random);
      if (!store.run_query(write_races, batch)) std::abort();
    }
  }
}

}  // namespace

std::filesystem::path get_seeded_data_directory(int64_t player_count) {
  static std::map<int64_t, TempDir> directories;
  const auto [directory, is_new] = directories.try_emplace(player_count);
  if (is_new) {
    auto database = std::move(*open_sqlite(directory->second / kDatabaseFile));
    // These settings apply only to seeding, which is not measured.
    execute_sql(*database, "PRAGMA synchronous = OFF");
    execute_sql(*database, "PRAGMA cache_size = -1000000");
    execute_sql(*database, "PRAGMA wal_autocheckpoint = 200000");
    seed_store(Store(std::move(database)), player_count);
    malloc_trim(0);  // A large heap would slow down fork() in the program benchmarks.
  }
  return directory->second.get_path();
}

std::string store_replay(const std::filesystem::path& data, const std::string& file) {
  const Replay replay = *read_replay(file);
  const RaceId id{1};
  const Player racer{PlayerId{1}, "player"};
  Store store(std::move(*open_sqlite(data / kDatabaseFile)));
  if (!store.run_query(claim_name, {"key", racer.name})) std::abort();
  const auto batch = std::make_shared<RaceBatch>();
  batch->opened.push_back({.id = id,
                           .seed = replay.initial_state.config.seed,
                           .options = replay.options,
                           .racers = {racer}});
  batch->closed.push_back(
      {.id = id, .options = replay.options, .log = replay.events, .standings = {{racer, 1}}});
  if (!store.run_query(write_races, batch)) std::abort();
  return to_string(id);
}

}  // namespace race2048::server
