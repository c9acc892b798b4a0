#include "shared/os/wait.h"

#include <gtest/gtest.h>

#include <thread>

namespace race2048 {
namespace {

TEST(Wait, TheTimeoutIsAbsentForNeverAndZeroForAPastDeadline) {
  EXPECT_EQ(get_timeout(kNever), std::nullopt);
  EXPECT_EQ(get_timeout(Instant::min()), Millis(0));
  EXPECT_EQ(get_timeout(Clock::now() - Millis(1)), Millis(0));
  EXPECT_GT(get_timeout(kNever - Millis(1)), std::chrono::years(100));
}

TEST(Wait, AWaitTimesOutOnlyAfterItsDeadline) {
  WakeEvent event;
  const Instant deadline = Clock::now() + Millis(2);
  EXPECT_FALSE(event.wait_until(deadline));
  EXPECT_GE(Clock::now(), deadline);
}

TEST(Wait, AWaitWithADistantDeadlineEndsOnlyOnNotification) {
  for (const Instant deadline : {kNever, kNever - Millis(1)}) {
    WakeEvent started;
    WakeEvent event;
    const std::jthread notifier([&] {
      started.wait_until(kNever);
      event.notify();
    });
    started.notify();
    EXPECT_TRUE(event.wait_until(deadline));
  }
}

TEST(Wait, EarlierNotificationsAreConsumedByOneWait) {
  WakeEvent event;
  event.notify();
  event.notify();
  EXPECT_TRUE(event.wait_until(Clock::now()));
  EXPECT_FALSE(event.wait_until(Clock::now()));
}

}  // namespace
}  // namespace race2048
