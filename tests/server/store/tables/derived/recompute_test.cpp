#include "server/store/tables/derived/recompute.h"

#include <gmock/gmock.h>

#include <thread>

#include "server/store/background_work.h"
#include "server/store/engine/worker.h"
#include "server/store/tables/entries.h"
#include "server/store/tables/host_actions.h"
#include "tests/support/databases.h"
#include "tests/support/random_races.h"
#include "tests/support/recount.h"

namespace race2048::server {
namespace {

class Recompute : public testing::Test, public StoreClient {
 protected:
  Recompute() { reopen_store(); }
  void TearDown() override { store.reset(); }

  void reopen_store() {
    store.reset();
    auto database = data_.open();
    if (!database->is_shared()) execute_sql(*database, "PRAGMA synchronous = OFF");
    database_ = database.get();
    store = std::make_unique<Store>(std::move(database));
  }

  // A slice of no duration derives one race.
  static void run_shortest_slice(StoreClient& client) {
    EXPECT_TRUE(client.store->run_query(run_background_slice, Millis(0), client.now));
  }

  static void finish_background_work(StoreClient& client) {
    while (client.store->get_background_work_deadline() != kNever)
      client.store->run_background_work(client.now);
  }

  static void strike_result(StoreClient& client, int64_t result) {
    pb::HostCommand command;
    command.set_strike(result);
    EXPECT_TRUE(client.store->run_query(execute_host_command, command, client.now));
  }

  // Leaves the state of a strike whose first slice did not reach the last race.
  void mark_struck_and_pending(int64_t result) {
    execute_sql(*database_, "UPDATE results SET struck = 1 WHERE id = ?", result);
    execute_sql(*database_, "UPDATE server SET recompute_tick = (SELECT min(tick) FROM results)");
  }

  int64_t draw_result(std::mt19937& random) const {
    return query_integer(*database_,
                         "SELECT id FROM results ORDER BY id "
                         "LIMIT 1 OFFSET (SELECT ? % count(*) FROM results)",
                         static_cast<int64_t>(random()));
  }

  pb::PlayerPage read_page(const Player& player) {
    pb::GetPlayer request;
    request.set_player_id(static_cast<uint64_t>(player.id));
    return store->run_query(read_player_page, request, now).value();
  }

  TempDir directory_;
  TestDatabase data_{directory_ / "race2048.db"};
  Database* database_ = nullptr;
};

class SeededRecompute : public Recompute, public testing::WithParamInterface<uint32_t> {};

TEST_P(SeededRecompute, FromNothingEqualsTheIncrementalPathAndARecount) {
  RandomRaces races(*this, GetParam(), 5);
  for (int count = 0; count < 120; ++count) races.write_next_race(*this);
  check_derived_data(*database_);
  const std::vector<std::string> incremental = format_derived_data(*database_);

  for (const char* sql :
       {"DELETE FROM bests", "DELETE FROM rungs",
        "UPDATE players SET games = 0, wins = 0, mu = NULL, sigma = NULL",
        "UPDATE results SET total_games = 9, total_wins = 9, rating_mu = 1, rating = NULL",
        "UPDATE server SET recompute_tick = 0"})
    execute_sql(*database_, sql);
  finish_background_work(*this);
  EXPECT_EQ(format_derived_data(*database_), incremental);
  check_derived_data(*database_);
}

TEST_P(SeededRecompute, EqualsARecountAfterStrikesNewRacesAndRestartsBetweenItsSlices) {
  std::mt19937 random(GetParam());
  RandomRaces races(*this, GetParam(), 4);
  for (int round = 0; round < 4; ++round) {
    for (int count = 0; count < 20; ++count) races.write_next_race(*this);
    strike_result(*this, draw_result(random));
    finish_background_work(*this);
    check_derived_data(*database_);

    for (int count = 0; count < 3; ++count) mark_struck_and_pending(draw_result(random));
    reopen_store();
    for (int step = 0; is_recompute_pending(*database_); ++step) {
      run_shortest_slice(*this);
      if (random() % 6 == 0) races.write_next_race(*this);
      if (step == 10) reopen_store();
      if (step == 15 && round % 2 == 0) strike_result(*this, draw_result(random));
    }
    check_derived_data(*database_);
  }
}

INSTANTIATE_TEST_SUITE_P(Recompute, SeededRecompute, testing::Range(1U, 5U));

TEST_F(Recompute, AStruckWinRestoresRivalsRatingsAndLowersItsPlayersTotals) {
  const Player cheat = get_or_create_player("cheat");
  const Player maple = get_or_create_player("maple");
  const Player comet = get_or_create_player("comet");
  write_races(make_race_batch({cheat, maple}, 900));
  write_races(make_race_batch({maple, comet}, 100));
  strike_result(*this, static_cast<int64_t>(read_leaderboard().entries(0).result_id()));

  EXPECT_THAT(read_page(maple).ratings(), testing::ElementsAre(1500, 1553));
  EXPECT_THAT(read_page(comet).ratings(), testing::ElementsAre(1500, 1447));
  EXPECT_EQ(read_page(maple).games(), 2);
  EXPECT_EQ(read_page(cheat).games() + read_page(cheat).wins(), 0);
  EXPECT_EQ(read_leaderboard({.list = kRatingLeaderboardKey}).total(), 2);
}

TEST_F(Recompute, ARacerWhoLeavesOrNeverMovesGainsNoRatingFromATieWithAStrongerOne) {
  const std::vector racers{get_or_create_player("stayer"), get_or_create_player("strong"),
                           get_or_create_player("weak")};
  for (int count = 0; count < 30; ++count) {
    write_races(make_race_batch({racers[1], racers[2]}, 9));
    write_races(make_race_batch({racers[1], racers[0]}, 9));
  }
  for (const bool has_left : {true, false}) {
    RaceBatch batch = make_race_batch(racers, 9);
    for (Standing& standing : std::span(batch.closed[0].standings).subspan(1)) {
      standing.left = has_left;
      standing.game.turn = has_left ? 1 : 0;
    }
    write_races(batch);
    EXPECT_LE(read_page(racers[2]).history(0).entry().rating_change(), 0);
    EXPECT_LT(read_page(racers[1]).history(0).entry().rating_change(), 0);
  }
}

TEST_F(Recompute, DoesNotSplitARaceBetweenTwoReads) {
  std::vector<Player> racers;
  while (racers.size() < 60) racers.push_back(get_or_create_player(std::to_string(racers.size())));
  for (int count = 0; count < 19; ++count) write_races(make_race_batch(racers, 100));
  mark_struck_and_pending(1);
  ASSERT_TRUE(store->run_query(run_background_slice, std::chrono::hours(1)));
  check_derived_data(*database_);
}

TEST_F(Recompute, EqualsARecountWithMorePlayersThanOneStatementHasRows) {
  std::vector<Player> players;
  while (players.size() < 150)
    players.push_back(get_or_create_player(std::to_string(players.size())));
  std::mt19937 random(2048);
  for (int count = 0; count < 40; ++count) {
    std::ranges::shuffle(players, random);
    write_races(make_race_batch({players.begin(), players.begin() + 27}, 100 + random() % 5000));
  }
  // The slice starts in the middle of the history, so it must read each player's earlier results.
  execute_sql(*database_, "UPDATE results SET struck = 1 WHERE id > 540 AND id % 50 = 1");
  execute_sql(*database_,
              "UPDATE server SET recompute_tick = (SELECT tick FROM results WHERE id = 541)");
  ASSERT_TRUE(store->run_query(run_background_slice, std::chrono::hours(1)));
  check_derived_data(*database_);
}

TEST_F(Recompute, SortKeysFollowTheClockButNeverGoBack) {
  const Player maple = get_or_create_player("maple");
  for (const int64_t seconds : {5000, 5000, 1000, 9000}) {
    now = WallTime(std::chrono::seconds(seconds));
    write_races(make_race_batch({maple}, 1));
  }
  EXPECT_THAT(format_rows(*database_, "SELECT id, sort_key >> 30 FROM races ORDER BY sort_key", 2),
              testing::ElementsAre("1 5000 ", "2 5000 ", "3 5000 ", "4 9000 "));
}

TEST_F(Recompute, TheWorkerFinishesAPendingOneAndReportsTheChange) {
  const std::vector racers{get_or_create_player("cheat"), get_or_create_player("maple")};
  write_races(make_race_batch(racers, 9));
  mark_struck_and_pending(1);
  WakeEvent finished;
  {
    const StoreWorker worker(std::move(store), {.on_changes = [&](const StoreChanges& changes) {
                               if (changes.affects_all_leaderboards) finished.notify();
                             }});
    EXPECT_TRUE(finished.wait_until(Clock::now() + std::chrono::minutes(1)));
  }
  reopen_store();
  check_derived_data(*database_);
}

TEST(SharedRecompute, TwoServersShareOneWhileBothStoreRaces) {
  const std::string url = get_shared_postgres().create_database();
  const auto database = race2048::open_postgres(url, 'c');
  StoreClient east{std::make_unique<Store>(race2048::open_postgres(url, 'e'))};
  StoreClient west{std::make_unique<Store>(race2048::open_postgres(url, 'w'))};
  RandomRaces east_races(east, 1, 4);
  RandomRaces west_races(west, 2, 4);
  for (int count = 0; count < 40; ++count) east_races.write_next_race(east);
  execute_sql(*database, "UPDATE results SET struck = 1 WHERE id % 9 = 1");
  execute_sql(*database, "UPDATE server SET recompute_tick = 0");

  const auto run_server = [](StoreClient& server, RandomRaces& races) {
    for (int step = 0; server.store->get_background_work_deadline() != kNever; ++step) {
      ASSERT_TRUE(server.store->run_query(run_background_slice, Millis(0)));
      if (step % 3 == 0) races.write_next_race(server);
    }
  };
  {
    const std::jthread other([&] { run_server(west, west_races); });
    run_server(east, east_races);
  }
  check_derived_data(*database);

  // A server that is told of a strike takes over if the other stops.
  pb::HostCommand command;
  command.set_strike(2);
  ASSERT_TRUE(east.store->run_query(execute_host_command, command));
  west.read_leaderboard();  // A round trip, which receives the notification.
  west.store->poll_changes();
  EXPECT_NE(west.store->get_background_work_deadline(), kNever);
}

}  // namespace
}  // namespace race2048::server
