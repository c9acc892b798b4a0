#include "server/store/engine/integrity_check.h"

#include <gmock/gmock.h>

#include <fstream>

#include "server/store/engine/sql.h"
#include "server/store/engine/sqlite.h"
#include "tests/support/temp_dir.h"

namespace race2048::server {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::ThrowsMessage;

class IntegrityCheck : public testing::Test {
 protected:
  void make_large() const {
    execute_sql(*attach_sqlite(file_, OpenMode::ReadWrite),
                "INSERT INTO journal (page) VALUES (zeroblob(?))", kMinBackgroundCheckBytes);
  }

  void create_database() const {
    execute_sql(**open_sqlite(file_),
                R"(INSERT INTO players (public_key, name, name_key, created_at)
                                     VALUES ('key', 'maple', 'maple', 0))");
  }

  // Makes an index disagree with its table. Every page stays valid, so quick_check misses it.
  void corrupt_index() const {
    auto database = attach_sqlite(file_, OpenMode::ReadWrite);
    const int64_t page_size = query_integer(*database, "PRAGMA page_size");
    const int64_t page_number = query_integer(
        *database, "SELECT rootpage FROM sqlite_schema WHERE name = 'sqlite_autoindex_players_2'");
    database.reset();
    const size_t offset = read_file(file_).find("maple", (page_number - 1) * page_size);
    ASSERT_LT(offset, page_number * page_size);
    std::fstream(file_).seekp(static_cast<std::streamoff>(offset)) << "mapld";
    ASSERT_EQ(query_string(*attach_sqlite(file_, OpenMode::ReadWrite), "PRAGMA quick_check"), "ok");
  }

  void expect_refusal() const {
    const std::string contents = read_file(file_);
    const auto database = open_sqlite(file_);
    ASSERT_FALSE(database);
    EXPECT_THAT(database.error().message, HasSubstr("damaged"));
    EXPECT_TRUE(read_file(file_) == contents);
  }

  static void write_tick(Database& database) {
    Transaction transaction(database, Access::Write);
    execute_sql(database, "UPDATE server SET tick = tick + 1");
    transaction.commit();
  }

  // False if writes still succeed after `timeout`.
  static bool wait_until_writes_fail(Database& database, Millis timeout) {
    for (const Instant deadline = Clock::now() + timeout; Clock::now() < deadline;) {
      try {
        write_tick(database);
      } catch (const std::runtime_error&) {
        return true;
      }
      sleep_until(Clock::now() + Millis(10));
    }
    return false;
  }

  TempDir directory_;
  fs::path file_ = directory_ / "race2048.db";
  fs::path wal_file_ = directory_ / "race2048.db-wal";
};

TEST_F(IntegrityCheck, RefusesASmallDamagedFileAtOnce) {
  create_database();
  corrupt_index();
  expect_refusal();
}

TEST_F(IntegrityCheck, RefusesALargeDamagedFileAfterAnUncleanStop) {
  create_database();
  make_large();
  corrupt_index();
  // A kill leaves the write-ahead log behind.
  const fs::path wal_copy = directory_ / "wal";
  {
    const auto database = attach_sqlite(file_, OpenMode::ReadWrite);
    write_tick(*database);
    fs::copy_file(wal_file_, wal_copy);
  }
  fs::rename(wal_copy, wal_file_);
  expect_refusal();
}

TEST_F(IntegrityCheck, RefusesALargeDamagedFileBeforeAMigration) {
  fs::copy_file(RACE2048_SOURCE_DIR "/tests/fixtures/format-2.db", file_);
  make_large();
  corrupt_index();
  ASSERT_FALSE(fs::exists(wal_file_));
  expect_refusal();
}

TEST_F(IntegrityCheck, DamageFoundInTheBackgroundStopsWritesAndTheNextStart) {
  create_database();
  make_large();
  corrupt_index();
  {
    const auto opened = open_sqlite(file_);
    ASSERT_TRUE(opened);
    Database& database = **opened;
    ASSERT_TRUE(wait_until_writes_fail(database, Millis(30000)));
    EXPECT_THAT([&] { write_tick(database); },
                ThrowsMessage<std::runtime_error>(HasSubstr("damaged")));
    EXPECT_THROW(execute_sql(database, "DELETE FROM players"), std::runtime_error);
    const Transaction snapshot(database, Access::Read);
    EXPECT_EQ(query_integer(database, "SELECT count(*) FROM players"), 1);
  }
  expect_refusal();
}

TEST_F(IntegrityCheck, ALargeIntactFileStaysWritableAndClosesCleanlyDuringTheCheck) {
  create_database();
  make_large();
  for (const Millis duration : {Millis(0), Millis(1), Millis(500)}) {
    EXPECT_FALSE(wait_until_writes_fail(**open_sqlite(file_), duration));
    EXPECT_FALSE(fs::exists(wal_file_));
  }
}

}  // namespace
}  // namespace race2048::server
