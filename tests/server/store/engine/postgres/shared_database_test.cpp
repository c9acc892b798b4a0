// Two servers' stores sharing one PostgreSQL database.
#include <gmock/gmock.h>

#include <format>
#include <thread>

#include "server/rooms/rating.h"
#include "server/store/engine/migrations.h"
#include "server/store/engine/postgres/postgres.h"
#include "server/store/engine/postgres/sqlite_import.h"
#include "server/store/engine/sqlite.h"
#include "server/store/tables/daily.h"
#include "server/store/tables/host_actions.h"
#include "server/store/tables/players.h"
#include "shared/wire/convert.h"
#include "tests/support/databases.h"
#include "tests/support/store_client.h"

namespace race2048::server {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class SharedDatabase : public testing::Test {
 protected:
  StoreClient open_store(char server) const {
    return {std::make_unique<Store>(race2048::open_postgres(url_, server))};
  }

  std::string run_sql(const std::string& sql) { return postgres_.run_sql(url_, sql); }

  static std::string get_open_error(const std::string& url, char server = 'z') {
    const auto opened = open_postgres(*parse_postgres_url(url), std::string(16, server));
    return opened ? "opened" : opened.error().message;
  }

  void run_on_both_stores(const std::function<void(StoreClient&)>& task) {
    const std::jthread other([&] { task(west_); });
    task(east_);
  }

  PostgresServer& postgres_ = get_shared_postgres();
  std::string url_ = postgres_.create_database();
  StoreClient east_ = open_store('e');
  StoreClient west_ = open_store('w');
};

TEST_F(SharedDatabase, RacesOfTheSamePlayersAtOnceAreEachCountedAndRatedOnce) {
  constexpr int kEach = 40;
  const std::vector<Player> racers{east_.get_or_create_player("maple"),
                                   west_.get_or_create_player("comet")};
  run_on_both_stores([&](StoreClient& server) {
    for (int race = 1; race <= kEach; ++race) {
      const RaceBatch batch = StoreClient::make_race_batch(racers, 100 + race);
      EXPECT_TRUE(server.write_races(batch) && server.write_races(batch));
    }
  });

  // maple wins every race, so the expected ratings do not depend on commit order.
  std::vector<Rating> expected(2);
  for (int race = 0; race < 2 * kEach; ++race)
    expected = compute_ratings(std::array<RatingInput, 2>{{{expected[0], 1}, {expected[1], 2}}});
  const pb::Leaderboard ratings = west_.read_leaderboard({.list = kRatingLeaderboardKey});
  ASSERT_EQ(ratings.total(), 2);
  EXPECT_EQ(ratings.entries(0).rating(), expected[0].to_points());
  EXPECT_NEAR(std::stod(run_sql("SELECT mu FROM players WHERE name = 'comet'")), expected[1].mu,
              1e-9);
  EXPECT_EQ(run_sql("SELECT games, wins FROM players ORDER BY id"), "80|80\n80|0\n");
  EXPECT_THAT(east_.read_leaderboard_rows(), ElementsAre("1 maple 140", "2 comet 139"));
}

TEST_F(SharedDatabase, OfTwoNamesThatLookAlikeAndAreAskedForAtOnceOneIsGiven) {
  run_on_both_stores([&](StoreClient& server) {
    for (int number = 0; number < 60; ++number) {
      const std::string name = std::format("{} {}", &server == &east_ ? "maple" : "mapIe", number);
      const QueryResult<Player> player = server.claim_name(name, name);
      EXPECT_TRUE(player.has_value() || player.error().code() == pb::ERROR_NAME_TAKEN);
    }
  });
  EXPECT_EQ(run_sql("SELECT count(*) FROM players"), "60\n");
}

TEST_F(SharedDatabase, TheDailyHasOneSeedAndOneListedAttemptThoughBothDealAFirst) {
  const Player maple = east_.get_or_create_player("maple");
  const auto prepare_daily = [&](StoreClient& server, uint8_t seed_byte) {
    return server.store->run_query(server::prepare_daily, {maple.id, Seed{seed_byte}}).value();
  };
  const PreparedGame first = prepare_daily(east_, 1);
  const PreparedGame second = prepare_daily(west_, 2);
  EXPECT_EQ(first.seed, second.seed);
  ASSERT_FALSE(second.options.practice);

  for (const auto& [server, score] : {std::pair(&east_, 100), std::pair(&west_, 900)}) {
    RaceBatch batch = StoreClient::make_race_batch({maple}, score, first.options);
    batch.opened[0].prepared_at = first.prepared_at;
    EXPECT_TRUE(server->write_races(batch));
  }
  EXPECT_THAT(west_.read_leaderboard_rows({.list = make_leaderboard_key(first.options, false)}),
              ElementsAre("1 maple 100"));
  EXPECT_TRUE(prepare_daily(west_, 3).options.practice);
}

TEST_F(SharedDatabase, EachServerKeepsAndRecoversOnlyItsOwnRoomsAndJournal) {
  const Event leave{Millis(5), 0, Action::Leave};
  for (const auto& [server, name] : {std::pair(&east_, "east"), std::pair(&west_, "west")}) {
    RaceBatch running = StoreClient::make_race_batch(
        {server->get_or_create_player(name), server->get_or_create_player("x")}, 9);
    running.closed.clear();
    running.chunks = {{running.opened[0].id, 0, {leave}}};
    pb::StoredRoom room;
    room.mutable_room()->set_name(name);
    room.mutable_room()->add_members();
    *room.mutable_room()->mutable_options() = to_proto(kTimed);
    running.rooms[RoomId{1}] = {room.SerializeAsString(), running.opened[0].id};
    EXPECT_TRUE(server->write_races(running));
  }
  west_ = {};
  west_ = open_store('w');
  EXPECT_TRUE(west_.write_races({.rooms = {{RoomId{1}, {}}}}));
  EXPECT_EQ(run_sql("SELECT count(*) FROM races WHERE first_page IS NOT NULL"), "1\n");

  const auto rooms = east_.store->recover_rooms();
  ASSERT_EQ(rooms->size(), 1);
  EXPECT_EQ(rooms->front().state.room().name(), "east");
  EXPECT_THAT(rooms->front().race.value().log, ElementsAre(leave));
}

TEST_F(SharedDatabase, AServerThatAnotherHasUpgradedPastStopsWriting) {
  const Player maple = east_.get_or_create_player("maple");
  run_sql("UPDATE race2048 SET format = 99");
  EXPECT_FALSE(east_.write_races(StoreClient::make_race_batch({maple}, 1)));
  EXPECT_THAT(get_open_error(url_), HasSubstr("newer"));
}

TEST_F(SharedDatabase, AServerUnderWhichABackupIsRestoredGivesOutNoIdAgain) {
  const TempDir directory;
  run_or_throw({"pg_dump", "--format", "custom", "--file", directory / "dump", url_});
  east_.get_or_create_player("maple");
  run_or_throw({"pg_restore", "--clean", "--dbname", url_, directory / "dump"});
  EXPECT_EQ(east_.claim_name("key", "comet").error().code(), pb::ERROR_STORAGE_UNAVAILABLE);
  EXPECT_TRUE(open_store('n').claim_name("key", "comet").has_value());
}

TEST_F(SharedDatabase, AServerThatWasCutOffLearnsOfBansAndTakesItsIdAgain) {
  const Player maple = east_.get_or_create_player("maple");
  run_sql(
      "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity "
      "WHERE application_name = 'race2048-server' AND datname = current_database()");
  pb::HostCommand ban;
  ban.set_ban("maple");
  ASSERT_TRUE(west_.store->run_query(execute_host_command, ban));
  EXPECT_EQ(east_.store->poll_changes().banned_players.at(0), maple.id);
  EXPECT_THAT(get_open_error(url_, 'e'), HasSubstr("server-id"));
}

TEST_F(SharedDatabase, ANewSchemaAheadInTheSearchPathDoesNotStartASecondLeaderboard) {
  const Player maple = east_.get_or_create_player("maple");
  east_.write_races(StoreClient::make_race_batch({maple}, 5));
  run_sql("CREATE SCHEMA racer");
  EXPECT_THAT(open_store('n').read_leaderboard_rows(), ElementsAre("1 maple 5"));
}

TEST_F(SharedDatabase, RefusesAnIdInUseAnotherEncodingReadingOnlyAndAnotherProgramsTables) {
  EXPECT_THAT(get_open_error(url_ + "&options=-cdefault_transaction_read_only%3Don"),
              HasSubstr("read-only"));
  EXPECT_THAT(get_open_error(url_, 'e'), HasSubstr("server-id"));
  EXPECT_THAT(get_open_error(postgres_.create_database("ENCODING LATIN1 TEMPLATE template0")),
              HasSubstr("UTF8"));
  url_ = postgres_.create_database();
  run_sql("CREATE TABLE results (exam text)");
  EXPECT_THAT(get_open_error(url_), HasSubstr("\"results\" already exists"));
  EXPECT_EQ(run_sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'"), "results\n");
}

TEST_F(SharedDatabase, ServersThatStartAtOnceOnAnEmptyDatabaseBothOpenIt) {
  url_ = postgres_.create_database();
  run_on_both_stores([&](StoreClient& server) {
    EXPECT_EQ(get_open_error(url_, &server == &east_ ? 'e' : 'w'), "opened");
  });
}

// Returns the rows of `table`, without the `server` column, in a driver-independent text format.
std::multiset<std::string> read_table_rows(Database& database, Database& sqlite,
                                           const std::string& table) {
  std::multiset<std::string> found;
  std::vector<std::pair<std::string, std::string>> columns;
  for (Rows rows = run_query(
           sqlite, "SELECT name, type FROM pragma_table_info(?) WHERE name <> 'server'", table);
       rows.next_row();) {
    columns.emplace_back(rows[0].to_string(), rows[1].to_string());
  }
  for (Rows rows = run_query(database, "SELECT * FROM " + table); rows.next_row();) {
    std::string row;
    for (const auto& [name, type] : columns) {
      const Cell cell = rows[name.c_str()];
      row += cell.is_null()      ? "null"
             : type == "INTEGER" ? std::format("{}", cell.to_integer())
             : type == "REAL"    ? std::format("{}", cell.to_double())
                                 : to_hex(cell.to_string());
      row += ' ';
    }
    found.insert(row);
  }
  return found;
}

void populate_every_table(StoreClient& source) {
  const Player juniper = source.get_or_create_player("juniper");
  const auto daily = source.store->run_query(prepare_daily, {juniper.id}).value();
  RaceBatch attempt = StoreClient::make_race_batch({juniper}, 50, daily.options);
  attempt.opened[0].prepared_at = daily.prepared_at;
  RaceBatch running = StoreClient::make_race_batch({juniper}, 0);
  running.closed.clear();
  running.rooms[RoomId{7}] = {"state", running.opened[0].id};
  for (const RaceBatch& batch :
       {attempt, StoreClient::make_race_batch({juniper, source.get_or_create_player("かえで")}, 99),
        StoreClient::make_race_batch({juniper}, 8, {.mode = ModeKind::Solo}), running}) {
    EXPECT_TRUE(source.write_races(batch));
  }
  EXPECT_TRUE(source.store->run_query(
      claim_name, {.public_key = "new", .name = juniper.name, .claim_code = "CODE"}));
}

TEST_F(SharedDatabase, ADatabaseOfEachReleasedFormatIsImportedWhole) {
  for (size_t format = 1; format <= kMigrations.size(); ++format) {
    SCOPED_TRACE(format);
    const TempDir directory;
    std::filesystem::copy_file(
        std::format(RACE2048_SOURCE_DIR "/tests/fixtures/format-{}.db", format),
        directory / "old.db");
    const auto sqlite = *open_sqlite(directory / "old.db");
    const auto postgres = race2048::open_postgres(postgres_.create_database());
    ASSERT_TRUE(import_sqlite(*sqlite, *postgres));
    for (Rows tables = run_query(*sqlite, "SELECT name FROM sqlite_schema WHERE type = 'table'");
         tables.next_row();) {
      const std::string table = tables[0].to_string();
      EXPECT_EQ(read_table_rows(*postgres, *sqlite, table),
                read_table_rows(*sqlite, *sqlite, table))
          << table;
    }
  }
}

TEST_F(SharedDatabase, SqliteImportCopiesEveryCellAndRejectsANonEmptyDatabase) {
  const TempDir directory;
  std::filesystem::copy_file(RACE2048_SOURCE_DIR "/tests/fixtures/format-2.db",
                             directory / "old.db");
  StoreClient source{std::make_unique<Store>(std::move(*open_sqlite(directory / "old.db")))};
  populate_every_table(source);
  const auto sqlite = attach_sqlite(directory / "old.db");
  const auto postgres = race2048::open_postgres(url_, 'm');
  ASSERT_TRUE(import_sqlite(*sqlite, *postgres));

  for (Rows tables = run_query(*sqlite, "SELECT name FROM sqlite_schema WHERE type = 'table'");
       tables.next_row();) {
    SCOPED_TRACE(tables[0].to_string());
    const auto expected = read_table_rows(*sqlite, *sqlite, tables[0].to_string());
    EXPECT_FALSE(expected.empty());
    EXPECT_EQ(read_table_rows(*postgres, *sqlite, tables[0].to_string()), expected);
  }
  EXPECT_TRUE(
      east_.write_races(StoreClient::make_race_batch({east_.get_or_create_player("newcomer")}, 7)));
  EXPECT_THAT(import_sqlite(*sqlite, *postgres).error().message, HasSubstr("has players already"));
}

}  // namespace
}  // namespace race2048::server
