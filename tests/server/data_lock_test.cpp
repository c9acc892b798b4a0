#include "server/data_lock.h"

#include <gmock/gmock.h>
#include <unistd.h>

#include "tests/support/temp_dir.h"

namespace race2048::server {
namespace {

class DataDirectoryLock : public testing::Test {
 protected:
  TempDir root_;
  std::filesystem::path data_dir_ = root_ / "data";
  std::shared_ptr<DataLock> lock_ = DataLock::acquire(data_dir_, "first").value();
};

TEST_F(DataDirectoryLock, IsHeldAfterItsFileIsDeletedAndRenewalRewritesTheFile) {
  lock_->publish_owner({{"127.0.0.1", 4000}, "token"});
  std::filesystem::remove(data_dir_ / "server.lock");
  EXPECT_FALSE(DataLock::acquire(data_dir_, "second"));
  EXPECT_TRUE(is_data_directory_locked(data_dir_));
  ASSERT_TRUE(lock_->renew());
  EXPECT_EQ(DataLock::acquire(data_dir_, "second").error().lock_owner.value().host_token, "token");
  lock_.reset();
  EXPECT_FALSE(is_data_directory_locked(data_dir_));
}

TEST_F(DataDirectoryLock, RenewalRecreatesADeletedDirectoryUnlessAnotherProcessHasLockedIt) {
  std::filesystem::remove_all(data_dir_);
  ASSERT_TRUE(lock_->renew());
  EXPECT_TRUE(is_data_directory_locked(data_dir_));

  std::filesystem::remove_all(data_dir_);
  const auto second = DataLock::acquire(data_dir_, "second");
  ASSERT_TRUE(second);
  EXPECT_THAT(lock_->renew().error().message, testing::HasSubstr("in use by second"));
}

TEST_F(DataDirectoryLock, UnderRootTransfersOnlyTheServersFilesToTheDirectorysOwner) {
  constexpr uid_t kServiceUser = 1234;
  lock_.reset();
  if (geteuid() != 0 || chown(data_dir_.c_str(), kServiceUser, kServiceUser) != 0)
    GTEST_SKIP() << "chown() needs root";
  lock_ = DataLock::acquire(data_dir_, "restore").value();
  for (const char* name : {"data/race2048.db", "data/server.toml", "target"})
    write_file(root_ / name, "");
  std::filesystem::create_symlink(root_ / "target", data_dir_ / "replaced-1");
  lock_.reset();

  const auto get_user = [&](const char* name) {
    return find_unprivileged_owner(root_ / name).value_or(FileOwner()).user;
  };
  EXPECT_EQ(get_user("data/race2048.db"), kServiceUser);
  EXPECT_EQ(get_user("data/server.lock"), kServiceUser);
  EXPECT_EQ(get_user("data/server.toml"), 0);
  EXPECT_EQ(get_user("target"), 0);
}

}  // namespace
}  // namespace race2048::server
