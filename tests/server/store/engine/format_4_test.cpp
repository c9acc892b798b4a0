// The migration to format 4, and the recomputation that follows it.
#include <gmock/gmock.h>

#include "server/store/engine/migrations.h"
#include "server/store/engine/postgres/sqlite_import.h"
#include "server/store/engine/sqlite.h"
#include "tests/support/databases.h"
#include "tests/support/recount.h"
#include "tests/support/store_client.h"

namespace race2048::server {
namespace {

// 0.1.0 kept the rows of a solo game's earlier days and weeks, which no query reads.
std::vector<std::string> format_figures(Database& database) {
  std::vector<std::string> lines = format_derived_data(database);
  std::erase_if(lines, [](const std::string& line) {
    return line.starts_with("solo/") && !line.contains(" all ");
  });
  return lines;
}

class Format4 : public testing::Test {
 protected:
  Format4() {
    setenv("TZ", "UTC", 1);
    tzset();
  }

  std::unique_ptr<Database> attach_fixture(const std::string& name) {
    file_ = directory_ / name;
    std::filesystem::copy_file(RACE2048_SOURCE_DIR "/tests/fixtures/" + name, file_);
    return attach_sqlite(file_, OpenMode::ReadWrite);
  }

  static std::vector<std::string> recompute_and_format(std::unique_ptr<Database> opened) {
    Database& database = *opened;
    Store store(std::move(opened));
    for (int count = 0; count < 10000 && store.get_background_work_deadline() != kNever; ++count)
      store.run_background_work();
    check_derived_data(database);
    EXPECT_EQ(query_integer(database, "SELECT count(DISTINCT uid) - count(*) FROM players"), 0);
    EXPECT_EQ(query_integer(database, "SELECT count(DISTINCT tick) - count(*) FROM results"), 0);
    EXPECT_EQ(query_integer(database, "SELECT count(ended_at) - count(sort_key) FROM races"), 0);
    return format_figures(database);
  }

  // The store of 0.1.0 wrote it: 161 generated races over 16 days, with ties, leavers, void races
  // and open solo games.
  static constexpr const char* kHistoryFixture = "format-3-history.db";

  TempDir directory_;
  std::filesystem::path file_;
};

TEST_F(Format4, RecomputingAReleasedDatabaseChangesNoFigureAndNoOrder) {
  for (const char* name : {"format-2.db", "format-3.db", kHistoryFixture}) {
    SCOPED_TRACE(name);
    const std::vector<std::string> released = format_figures(*attach_fixture(name));
    EXPECT_EQ(format_figures(**open_sqlite(file_)), released);
    EXPECT_EQ(recompute_and_format(*open_sqlite(file_)), released);
  }
}

TEST_F(Format4, RecomputingFormat1KeepsItsLeaderboards) {
  const std::string sql = "SELECT player, merit, result FROM bests ORDER BY list, period, player";
  const std::vector<std::string> released = format_rows(*attach_fixture("format-1.db"), sql, 3);
  recompute_and_format(*open_sqlite(file_));
  EXPECT_EQ(format_rows(**open_sqlite(file_), sql, 3), released);
}

TEST_F(Format4, PostgresMigratesToTheSameFigures) {
  const auto fixture = attach_fixture(kHistoryFixture);
  PostgresServer& postgres = get_shared_postgres();
  const std::string url = postgres.create_database();
  {
    const auto database = race2048::open_postgres(url);
    postgres.run_sql(url, "DROP SCHEMA public CASCADE; CREATE SCHEMA public");
    for (size_t format = 1; format <= 3; ++format)
      database->apply_migration(kMigrations[format - 1], format);
    postgres.run_sql(url, "UPDATE race2048 SET time_zone = 'UTC'");
    ASSERT_TRUE(import_sqlite(*fixture, *database));
  }
  EXPECT_EQ(recompute_and_format(race2048::open_postgres(url)), format_figures(*fixture));
}

TEST_F(Format4, ARaceThatIsStoredBeforeTheRecomputationGetsItsFinalRating) {
  attach_fixture(kHistoryFixture);
  StoreClient client{std::make_unique<Store>(*open_sqlite(file_))};
  ASSERT_TRUE(client.write_races(StoreClient::make_race_batch({{PlayerId{1}}, {PlayerId{2}}}, 9)));
  client = {};
  const std::vector<std::string> provisional = format_figures(**open_sqlite(file_));
  EXPECT_EQ(recompute_and_format(*open_sqlite(file_)), provisional);
}

TEST_F(Format4, CorrectsTheFiguresOfAStrikeAndOfARivalWhoLeftBeforePlay) {
  {
    const auto fixture = attach_fixture(kHistoryFixture);
    execute_sql(*fixture, "UPDATE results SET struck = 1 WHERE player = 1");
    execute_sql(*fixture, "UPDATE results SET left_early = 1, moves = 0 WHERE player > 2");
  }
  recompute_and_format(*open_sqlite(file_));
  const auto database = attach_sqlite(file_);
  EXPECT_EQ(query_integer(*database, "SELECT games + wins FROM players WHERE id = 1"), 0);
  EXPECT_EQ(query_integer(*database, "SELECT count(mu) FROM players"), 0);
}

}  // namespace
}  // namespace race2048::server
