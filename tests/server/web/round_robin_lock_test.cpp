#include "server/web/round_robin_lock.h"

#include <gtest/gtest.h>

namespace race2048::server {
namespace {

TEST(RoundRobinLock, HasOneHolderAndAKeyWithManyWaitersDoesNotStarveAnother) {
  RoundRobinLock lock;
  std::string holders;
  ASSERT_TRUE(lock.acquire_lock("a", {}));
  for (const std::string key : {"a", "a", "a", "b", "c", "b"})
    EXPECT_FALSE(lock.acquire_lock(key, [&holders, key] { holders += key; }));
  for (size_t release_count = 0; release_count < 6; ++release_count) {
    EXPECT_EQ(holders.size(), release_count);
    lock.release_lock();
  }
  EXPECT_EQ(holders, "abcaba");
  lock.release_lock();
  EXPECT_TRUE(lock.acquire_lock("b", {}));
}

}  // namespace
}  // namespace race2048::server
