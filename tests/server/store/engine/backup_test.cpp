#include "server/store/engine/backup.h"

#include <gmock/gmock.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <format>

#include "server/store/engine/migrations.h"
#include "server/store/engine/sql.h"
#include "server/store/engine/sqlite.h"
#include "server/store/engine/sqlite_files.h"
#include "tests/support/temp_dir.h"

namespace {

thread_local std::function<void(int descriptor)> fsync_observer;

}  // namespace

// Replaces the C library's function in this test program.
extern "C" int fsync(int fd) {
  if (fsync_observer) fsync_observer(fd);
  return static_cast<int>(syscall(SYS_fsync, fd));
}

namespace race2048::server {
namespace {

class Backups : public testing::Test {
 protected:
  Backups() {
    execute_sql(*open_sqlite(file_).value(), R"(
        INSERT INTO players (public_key, name, name_key, created_at) VALUES ('key!', 'a', 'a', 0))");
  }

  // Expects that `write` syncs the file that becomes `target`, and its directory once it has.
  static void expect_durable_write(const std::filesystem::path& target,
                                   const std::function<bool()>& write) {
    using FoundId = std::optional<FileId>;
    std::vector<std::pair<FoundId, FoundId>> syncs;  // The synced file, and `target` at that time.
    fsync_observer = [&](int descriptor) {
      syncs.emplace_back(find_file_id(std::format("/proc/self/fd/{}", descriptor)),
                         find_file_id(target));
    };
    EXPECT_TRUE(write());
    fsync_observer = nullptr;
    EXPECT_THAT(syncs, testing::Contains(testing::Key(find_file_id(target))));
    EXPECT_THAT(syncs, testing::Contains(
                           std::pair(find_file_id(target.parent_path()), find_file_id(target))));
  }

  static bool is_private(const std::filesystem::path& path) {
    using std::filesystem::perms;
    return std::filesystem::status(path).permissions() == (perms::owner_read | perms::owner_write);
  }

  TempDir directory_;
  TempDir backup_directory_;
  std::filesystem::path file_ = directory_ / "race2048.db";
  std::filesystem::path backup_ = backup_directory_ / "backup.db";
};

TEST_F(Backups, BackupAndRestoreWritePrivateFilesAndSyncThemAndTheirDirectories) {
  EXPECT_TRUE(is_private(file_));
  expect_durable_write(backup_, [&] { return back_up_database(file_, backup_).has_value(); });
  EXPECT_TRUE(is_private(backup_));
  expect_durable_write(file_, [&] { return restore_database(backup_, file_).has_value(); });
  EXPECT_TRUE(is_private(file_));
}

TEST_F(Backups, ABackupOfAClosedDatabaseLeavesNoWriteAheadLog) {
  const std::string contents = read_file(file_);
  ASSERT_TRUE(back_up_database(file_, backup_));
  EXPECT_FALSE(has_wal_file(file_));
  EXPECT_TRUE(read_file(file_) == contents);
}

TEST_F(Backups, AFlippedBitInTheIndexOfKeysFailsTheBackup) {
  std::string contents = read_file(file_);
  const int64_t page_number =
      query_integer(*attach_sqlite(file_, OpenMode::ReadWrite),
                    "SELECT rootpage FROM sqlite_schema WHERE name = 'sqlite_autoindex_players_1'");
  contents.at(contents.find("key!", (page_number - 1) * 4096)) ^= 1;
  write_file(file_, contents);
  EXPECT_THAT(back_up_database(file_, backup_).error().message, testing::HasSubstr("damaged"));
  EXPECT_TRUE(std::filesystem::is_empty(backup_directory_.get_path()));
}

TEST_F(Backups, ACopyInTheOldFormatPrecedesAMigrationAndItsFailurePreventsOne) {
  for (size_t format = 1; format < kMigrations.size(); ++format) {
    SCOPED_TRACE(format);
    write_file(file_,
               read_file(std::format(RACE2048_SOURCE_DIR "/tests/fixtures/format-{}.db", format)));
    const std::filesystem::path copy = directory_ / std::format("race2048-format-{}.db", format);
    std::filesystem::create_directory(copy);
    EXPECT_THAT(open_sqlite(file_).error().message, testing::HasSubstr("needs a migration"));
    std::filesystem::remove(copy);

    const auto migrated = open_sqlite(file_).value();
    EXPECT_TRUE(is_private(copy));
    EXPECT_EQ(attach_sqlite(copy)->get_schema_version(), format);
    EXPECT_EQ(query_integer(*attach_sqlite(copy), "SELECT count(*) FROM results"),
              query_integer(*migrated, "SELECT count(*) FROM results"));
  }
}

}  // namespace
}  // namespace race2048::server
