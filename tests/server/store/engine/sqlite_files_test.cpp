// Files of an open database are deleted, replaced or copied.
#include <gmock/gmock.h>

#include "server/store/engine/backup.h"
#include "server/store/engine/sql.h"
#include "server/store/engine/sqlite.h"
#include "tests/support/store_client.h"
#include "tests/support/temp_dir.h"

namespace race2048::server {
namespace {

class OpenDatabaseFiles : public testing::Test, public StoreClient {
 protected:
  OpenDatabaseFiles() {
    store = std::make_unique<Store>(open_sqlite(file_).value());
    EXPECT_TRUE(write_race());
  }
  void TearDown() override { store.reset(); }

  bool write_race() { return write_races(make_race_batch({{PlayerId{1}, "maple"}}, 100)); }

  // What a start after a kill would find, if the files with `suffixes` survive.
  int64_t count_results_in_copy(std::initializer_list<const char*> suffixes = {"", "-wal"}) const {
    const TempDir copy;
    for (const char* suffix : suffixes) {
      std::error_code ignored_error;
      std::filesystem::copy_file(file_.string() + suffix, copy / (std::string("copy.db") + suffix),
                                 ignored_error);
    }
    return query_integer(*open_sqlite(copy / "copy.db").value(), "SELECT count(*) FROM results");
  }

  void expect_replacement_to_stop_writes(const std::function<void()>& replace_file) {
    ASSERT_TRUE(write_race() && store->check_health() && write_race());
    replace_file();
    // The modification time is coarse, and would advance between a real user's commands.
    std::filesystem::last_write_time(
        file_, std::filesystem::last_write_time(file_) + std::chrono::seconds(1));
    EXPECT_FALSE(write_race());
    EXPECT_FALSE(store->check_health());
    EXPECT_THAT(store->get_failure_cause(), testing::HasSubstr("replaced"));
    store.reset();
    EXPECT_EQ(count_results_in_copy(), 1);
  }

  static std::filesystem::path create_database(const std::filesystem::path& file) {
    StoreClient{std::make_unique<Store>(open_sqlite(file).value())}.get_or_create_player("maple");
    return file;
  }

  TempDir directory_;
  std::filesystem::path file_ = create_database(directory_ / "race 2048?.db");
  std::filesystem::path backup_ = directory_ / "backup.db";
};

TEST_F(OpenDatabaseFiles, EveryCombinationOfDeletedFilesIsWrittenAgain) {
  const std::array suffixes{"", "-wal", "-shm"};
  for (int mask = 1; mask < 8; ++mask) {
    SCOPED_TRACE(mask);
    for (int index = 0; index < 3; ++index) {
      if ((mask >> index & 1) == 0) continue;
      ASSERT_TRUE(std::filesystem::remove(file_.string() + suffixes[index]));
    }
    ASSERT_TRUE(write_race());
    EXPECT_EQ(count_results_in_copy(), 1 + mask);
  }
}

TEST_F(OpenDatabaseFiles, ABackupRenamedOverTheFileStopsWritesAndStaysIntact) {
  ASSERT_TRUE(back_up_database(file_, backup_));
  expect_replacement_to_stop_writes([&] { std::filesystem::rename(backup_, file_); });
}

TEST_F(OpenDatabaseFiles, ABackupWrittenIntoTheFileStopsWritesAndStaysIntact) {
  ASSERT_TRUE(back_up_database(file_, backup_));
  expect_replacement_to_stop_writes([&] { write_file(file_, read_file(backup_)); });
}

TEST_F(OpenDatabaseFiles, AnOlderCopyWrittenIntoTheFileStopsWritesAndStaysIntact) {
  ASSERT_TRUE(store->check_health());
  const std::string older_contents = read_file(file_);
  expect_replacement_to_stop_writes([&] { write_file(file_, older_contents); });
}

TEST_F(OpenDatabaseFiles, AnotherProgramsCheckpointOrVacuumIsNoReplacement) {
  for (const char* sql : {"SELECT 1", "VACUUM", "CREATE INDEX extra ON results (score)"}) {
    SCOPED_TRACE(sql);
    const auto other = attach_sqlite(file_, OpenMode::ReadWrite);
    execute_sql(*other, sql);
    execute_sql(*other, "PRAGMA wal_checkpoint");
    std::filesystem::last_write_time(
        file_, std::filesystem::last_write_time(file_) + std::chrono::seconds(1));
    EXPECT_TRUE(write_race());
  }
}

TEST_F(OpenDatabaseFiles, TheMainFileAloneIsCompleteAfterAHealthCheck) {
  ASSERT_TRUE(store->check_health());
  EXPECT_EQ(count_results_in_copy({""}), 1);
}

}  // namespace
}  // namespace race2048::server
