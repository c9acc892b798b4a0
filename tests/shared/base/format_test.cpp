#include "shared/base/format.h"

#include <gtest/gtest.h>

#include "shared/base/calendar.h"
#include "shared/base/token_bucket.h"

namespace race2048 {
namespace {

using namespace std::chrono_literals;

TEST(Format, GroupsDigitsInThrees) {
  EXPECT_EQ(format_score(999), "999");
  EXPECT_EQ(format_score(1234567), "1,234,567");
}

TEST(Format, TruncatesTimesToTenths) {
  EXPECT_EQ(format_tenths(59999ms), "0:59.9");
  EXPECT_EQ(format_tenths(67400ms), "1:07.4");
}

TEST(Format, OrdinalsUseThForElevenToThirteen) {
  std::string ordinals;
  for (const uint32_t number : {1, 2, 3, 4, 11, 12, 13, 21, 112})
    ordinals += format_ordinal(number) + ' ';
  EXPECT_EQ(ordinals, "1st 2nd 3rd 4th 11th 12th 13th 21st 112th ");
}

TEST(Format, NamesRecentDaysAndDatesOlderOnes) {
  setenv("TZ", "UTC", 1);
  tzset();
  const WallTime now = std::chrono::sys_days(2027y / 1 / 2) + 1h;
  EXPECT_EQ(format_relative_date(now - 30s, now), "Just now");
  EXPECT_EQ(format_relative_date(now - 30min, now), "Today");
  EXPECT_EQ(format_relative_date(now - 2h, now), "Yesterday");
  EXPECT_EQ(format_relative_date(now - 120h, now), "28 Dec");
  EXPECT_EQ(format_relative_date(now - 9000h, now), "Dec 2025");
}

TEST(TokenBucket, AllowsItsBurstAndThenItsRate) {
  TokenBucket bucket({.per_second = 10, .burst = 20});
  const Instant start{1h};
  int consumed_count = 0;
  while (bucket.try_consume(start)) ++consumed_count;
  EXPECT_EQ(consumed_count, 20);
  EXPECT_EQ(bucket.get_ready_time(), start + 100ms);
  for (consumed_count = 0; bucket.try_consume(start + 1h);) ++consumed_count;
  EXPECT_EQ(consumed_count, 20);
}

}  // namespace
}  // namespace race2048
