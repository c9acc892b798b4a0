#include "shared/os/files.h"

#include <gtest/gtest.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <functional>
#include <map>
#include <thread>

#include "tests/support/temp_dir.h"

namespace race2048 {
namespace {

// Runs `body` on a thread on which each system call in `errors` fails with the mapped errno.
void run_with_failing_system_calls(const std::map<uint32_t, uint32_t>& errors,
                                   const std::function<void()>& body) {
  std::vector<sock_filter> filter{{BPF_LD | BPF_W | BPF_ABS, 0, 0, offsetof(seccomp_data, nr)}};
  for (const auto& [number, error] : errors) {
    filter.push_back({BPF_JMP | BPF_JEQ | BPF_K, 0, 1, number});
    filter.push_back({BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ERRNO | error});
  }
  filter.push_back({BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ALLOW});
  const sock_fprog program{static_cast<uint16_t>(filter.size()), filter.data()};
  const std::jthread thread([&] {
    ASSERT_EQ(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), 0);
    ASSERT_EQ(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program), 0);
    body();
  });
}

std::map<uint32_t, uint32_t> get_fat_errors() {
  return {
#ifdef SYS_link
      {SYS_link, EPERM},
      {SYS_chmod, EPERM},
#endif
      {SYS_linkat, EPERM},
      {SYS_fchmod, EPERM},
      {SYS_fchmodat, EPERM}};
}

void expect_atomic_writes_to_work(const std::map<uint32_t, uint32_t>& errors) {
  const TempDir root;
  const std::filesystem::path directory = root / "data/replays";
  run_with_failing_system_calls(errors, [&] {
    ASSERT_TRUE(ensure_directory(directory));
    EXPECT_TRUE(write_atomically(directory / "key", "first", IfExists::Keep));
    EXPECT_TRUE(write_atomically(directory / "key", "second", IfExists::Keep));
    EXPECT_EQ(read_file(directory / "key"), "first");
    EXPECT_TRUE(write_atomically(directory / "key", "third", IfExists::Replace));
  });
  EXPECT_EQ(read_file(directory / "key"), "third");
  EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(directory)), 1);
  EXPECT_EQ(std::filesystem::status(directory).permissions(), std::filesystem::perms::owner_all);
}

TEST(Files, AreWrittenWithoutHardLinksAndChmod) { expect_atomic_writes_to_work(get_fat_errors()); }

// Where renameat() exists, rename() does not depend on renameat2().
#ifdef SYS_renameat
TEST(Files, AreWrittenWithoutRenameFlags) {
  expect_atomic_writes_to_work({{SYS_renameat2, EINVAL}});
  auto errors = get_fat_errors();
  errors[SYS_renameat2] = EINVAL;
  expect_atomic_writes_to_work(errors);
}
#endif

TEST(Files, AnOverwriteThatDoesNotFitKeepsTheOldContents) {
  const TempDir directory;
  ASSERT_TRUE(reserve_file_space(directory / "file", 4));
  run_with_failing_system_calls({{SYS_fallocate, ENOSPC}}, [&] {
    EXPECT_TRUE(overwrite_file(directory / "file", "abcd"));
    EXPECT_FALSE(overwrite_file(directory / "file", "12345"));
  });
  EXPECT_EQ(read_file(directory / "file"), "abcd");
}

}  // namespace
}  // namespace race2048
