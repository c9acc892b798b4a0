#include "server/store/store.h"

#include <gmock/gmock.h>

#include "server/store/engine/sqlite.h"
#include "tests/support/databases.h"
#include "tests/support/store_client.h"
#include "tests/support/stored_race.h"

namespace race2048::server {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr WallTime kSundayNoon = std::chrono::sys_days(2027y / 1 / 3) + 12h;
class StoreTest : public testing::Test, public StoreClient {
 protected:
  StoreTest() {
    now = kSundayNoon;
    set_time_zone("UTC");
  }

  void set_time_zone(const char* zone) {
    store.reset();
    data_.set_time_zone(zone);
    reopen_store();
  }

  void reopen_store() {
    store.reset();
    auto database = data_.open();
    database_ = database.get();
    store = std::make_unique<Store>(std::move(database));
    EXPECT_TRUE(store->recover_rooms());
  }

  static RaceBatch make_race_batch(const Player& racer, uint64_t score,
                                   const RaceOptions& options = kTimed) {
    return StoreClient::make_race_batch({racer}, score, options);
  }

  void TearDown() override { store.reset(); }

  TempDir directory_;
  TestDatabase data_{directory_ / "race2048.db"};
  Database* database_ = nullptr;
};

TEST_F(StoreTest, ListsEachPlayersBestOnceWithTheEarlierOfATieFirstAlsoAfterARestart) {
  const std::string id = store->get_server_id();
  const Player maple = get_or_create_player("maple");
  const Player comet = get_or_create_player("comet");
  write_races(make_race_batch(maple, 100));
  write_races(make_race_batch(comet, 300));
  *now -= 1h;  // The wall clock moves backwards.
  write_races(make_race_batch(maple, 300));
  write_races(make_race_batch(comet, 300));
  write_races(make_race_batch(comet, 200));
  reopen_store();
  EXPECT_THAT(read_leaderboard_rows(), ElementsAre("1 comet 300", "2 maple 300"));
  EXPECT_EQ(read_leaderboard({.viewer = maple.id}).own().performance().rank(), 2);
  EXPECT_EQ(store->get_server_id(), id);
}

TEST_F(StoreTest, GivesPagesAndTheViewersOwnRankBeyondThem) {
  for (int score = 1; score <= 5; ++score)
    write_races(make_race_batch(get_or_create_player('p' + std::to_string(score)), score));
  const LeaderboardQuery request{.offset = 1, .limit = 2, .viewer = get_or_create_player("p1").id};
  EXPECT_THAT(read_leaderboard_rows(request), ElementsAre("2 p4 4", "3 p3 3"));
  EXPECT_EQ(read_leaderboard(request).total(), 5);
  EXPECT_EQ(read_leaderboard(request).own().performance().rank(), 5);
  EXPECT_EQ(read_leaderboard({.viewer_key = "p2"}).own().performance().rank(), 4);
  EXPECT_FALSE(read_leaderboard().has_own());
}

TEST_F(StoreTest, KeepsListsApartByOptionsAndForBots) {
  Player bot = get_or_create_player("bot");
  bot.bot = true;
  write_races(make_race_batch(bot, 9));
  for (const RaceOptions& other :
       {RaceOptions{.mode = ModeKind::Timed, .rules = RuleSet::Wild},
        RaceOptions{.mode = ModeKind::Timed, .size = 5},
        RaceOptions{.mode = ModeKind::Timed, .minutes = 1}, RaceOptions()}) {
    write_races(make_race_batch(get_or_create_player("maple"), 8, other));
  }
  write_races(
      make_race_batch(get_or_create_player("comet"), 7, {.mode = ModeKind::Timed, .goal = 128}));
  EXPECT_THAT(read_leaderboard_rows(), ElementsAre("1 comet 7"));
  EXPECT_THAT(read_leaderboard_rows({.list = make_leaderboard_key(kTimed, true)}),
              ElementsAre("1 bot 9"));
}

TEST_F(StoreTest, DaysAndWeeksTurnAtMidnightInTheServersTimeZone) {
  set_time_zone("JST-9");
  now = kSundayNoon - 72h;  // The same week, in the year before.
  write_races(make_race_batch(get_or_create_player("maple"), 900));
  now = kSundayNoon + 2h;
  write_races(make_race_batch(get_or_create_player("maple"), 100));
  EXPECT_THAT(read_leaderboard_rows({.period = pb::PERIOD_TODAY}), ElementsAre("1 maple 100"));
  EXPECT_THAT(read_leaderboard_rows({.period = pb::PERIOD_WEEK}), ElementsAre("1 maple 900"));
  *now += 1h;
  EXPECT_THAT(read_leaderboard_rows({.period = pb::PERIOD_TODAY}), ElementsAre());
  EXPECT_THAT(read_leaderboard_rows({.period = pb::PERIOD_WEEK}), ElementsAre());
  EXPECT_THAT(read_leaderboard_rows(), ElementsAre("1 maple 900"));
}

TEST_F(StoreTest, ARenamedPlayerKeepsTheirResultsAndNamesStayText) {
  write_races(make_race_batch(get_or_create_player("maple"), 100));
  EXPECT_TRUE(claim_name("maple", "'); DROP TABLE bests;--"));
  EXPECT_THAT(read_leaderboard_rows(), ElementsAre("1 '); DROP TABLE bests;-- 100"));
  EXPECT_TRUE(claim_name("another key", "maple").has_value());
}

TEST_F(StoreTest, WritingABatchTwiceStoresItOnce) {
  const RaceBatch batch = make_race_batch(get_or_create_player("maple"), 100);
  EXPECT_TRUE(write_races(batch) && write_races(batch));
  EXPECT_EQ(query_integer(*database_, "SELECT count(*) FROM results"), 1);
}

TEST_F(StoreTest, AnInterruptedRaceKeepsItsEventsWhileOthersFinishAroundIt) {
  RaceBatch running = make_race_batch(get_or_create_player("maple"), 0);
  running.closed.clear();
  running.opened[0].racers.push_back(get_or_create_player("comet"));
  const RaceId id = running.opened[0].id;
  const std::vector<Event> events{{5ms, 0, Action::Leave}, {9ms, 1, Action::Leave}};
  running.chunks = {{id, 0, {events[0]}}};
  write_races(running);
  write_races(running);
  write_races(make_race_batch(get_or_create_player("otter"), 1));
  write_races({.chunks = {{id, 1, {events[1]}}}});
  reopen_store();
  write_races({.rooms = {{RoomId{1}, {}}}});
  EXPECT_EQ(read_stored_race(*database_, to_string(id)).events, events);
  EXPECT_EQ(query_integer(*database_, "SELECT count(*) FROM journal"), 0);
}

TEST_F(StoreTest, AFailedWriteIsReportedAndRolledBack) {
  RaceBatch batch = make_race_batch(get_or_create_player("maple"), 100);
  batch.closed[0].standings.push_back({.player = {PlayerId{999}}});
  EXPECT_FALSE(write_races(batch));
  EXPECT_THAT(read_leaderboard_rows(), ElementsAre());
}

TEST(Sqlite, RefusesADamagedForeignOrNewerFileAndLeavesItUntouched) {
  const TempDir directory;
  const auto newer = directory / "newer.db";
  ASSERT_TRUE(open_sqlite(newer));
  const auto corrupt_page = directory / "torn.db";
  constexpr size_t kPage = 4096;
  write_file(corrupt_page, read_file(newer).replace(9 * kPage, kPage, kPage, 'x'));
  execute_sql(*attach_sqlite(newer, OpenMode::ReadWrite), "PRAGMA user_version = 99");
  const auto foreign = directory / "foreign.db";
  write_file(foreign, "");
  execute_sql(*attach_sqlite(foreign, OpenMode::ReadWrite), "CREATE TABLE recipes (name)");
  const auto damaged = directory / "damaged.db";
  write_file(damaged, std::string(5000, 'x'));

  for (const auto& [file, reason] :
       {std::pair(newer, "newer"), std::pair(foreign, "another program"),
        std::pair(damaged, "not a database"), std::pair(corrupt_page, "Cannot use the database")}) {
    const std::string before = read_file(file);
    EXPECT_THAT(open_sqlite(file).error().message, HasSubstr(reason));
    EXPECT_EQ(read_file(file), before);
  }
}

}  // namespace
}  // namespace race2048::server
