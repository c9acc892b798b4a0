// tests/fixtures holds a database of each format, as the real server wrote it.
#include <gmock/gmock.h>

#include "server/store/engine/migrations.h"
#include "server/store/engine/sqlite.h"
#include "server/store/store.h"
#include "server/store/tables/leaderboards.h"
#include "server/store/tables/players.h"
#include "shared/replay/replay_file.h"
#include "shared/wire/leaderboard_keys.h"
#include "tests/support/stored_race.h"
#include "tests/support/temp_dir.h"

namespace race2048::server {
namespace {

class Formats : public testing::Test {
 protected:
  void copy_fixture(size_t format) {
    std::filesystem::copy_file(
        RACE2048_SOURCE_DIR "/tests/fixtures/format-" + std::to_string(format) + ".db", file_,
        std::filesystem::copy_options::overwrite_existing);
  }

  std::unique_ptr<Database> attach_database() const {
    return attach_sqlite(file_, OpenMode::ReadWrite);
  }

  TempDir directory_;
  std::filesystem::path file_ = directory_ / "race2048.db";
};

TEST_F(Formats, EachOpensWholeAndItsRacesReplayToTheirResults) {
  for (size_t format = 1; format <= kMigrations.size(); ++format) {
    SCOPED_TRACE(format);
    copy_fixture(format);
    EXPECT_EQ(attach_database()->get_schema_version(), format);
    const int64_t results = query_integer(*attach_database(), "SELECT count(*) FROM results");
    ASSERT_TRUE(Store(std::move(*open_sqlite(file_))).recover_rooms());

    const auto attached = attach_database();
    Database& database = *attached;
    int replayed = 0;
    for (Rows rows = run_query(
             database, "SELECT uid, player, score FROM results JOIN races ON races.id = race");
         rows.next_row(); ++replayed) {
      const StoredRace race = read_stored_race(database, rows[0].to_string());
      const auto& racers = race.header.racers();
      const auto seat =
          std::ranges::find(racers, static_cast<uint64_t>(rows[1].to_integer()), &pb::Player::id) -
          racers.begin();
      EXPECT_EQ(race.state.lanes.at(seat).best.score, rows[2].to_integer());
    }
    EXPECT_GT(replayed, 1);
    EXPECT_EQ(replayed, results);
  }
}

TEST(ReplayFormats, TheFirstStillVerifies) {
  const auto replay = read_replay(read_file(RACE2048_SOURCE_DIR "/tests/fixtures/format-1.r2048"));
  ASSERT_TRUE(replay) << replay.error().message;
  EXPECT_EQ(replay->options.mode, ModeKind::Battle);
  EXPECT_EQ(replay->results.standings(0).score(), 4532);
}

TEST_F(Formats, Format1KeepsLeaderboardOrderAndRejectsConfusableNames) {
  copy_fixture(1);
  const auto store = std::make_unique<Store>(std::move(*open_sqlite(file_)));
  const LeaderboardQuery request{
      .list = make_leaderboard_key({.goal = 128}, true), .limit = 10, .viewer = PlayerId{1}};
  const pb::Leaderboard page = store->run_query(read_leaderboard, request, WallTime()).value();
  ASSERT_EQ(page.total(), 2);
  EXPECT_EQ(page.entries(0).performance().player().name(), "熊猫");
  EXPECT_EQ(page.entries(1).performance().time_ms(), 7412);
  EXPECT_EQ(page.entries(static_cast<int>(page.own().performance().rank()) - 1)
                .performance()
                .player()
                .id(),
            1);
  EXPECT_EQ(store->run_query(claim_name, {"key", "m\u0430ple"}, WallTime())->player.error().code(),
            pb::ERROR_NAME_TAKEN);
}

TEST_F(Formats, AMigrationThatFailsHalfwayChangesNothing) {
  copy_fixture(1);
  execute_sql(*attach_database(), "CREATE TABLE rungs (in_the_way)");
  EXPECT_FALSE(open_sqlite(file_));
  execute_sql(*attach_database(), "DROP TABLE rungs");
  EXPECT_TRUE(open_sqlite(file_));
}

}  // namespace
}  // namespace race2048::server
