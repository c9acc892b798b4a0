#include "server/program/admin_commands.h"

#include <gtest/gtest.h>

namespace race2048::server {
namespace {

TEST(AdminCommands, TheFullReportHasEveryPageOfBans) {
  constexpr uint32_t kBanCount = 201;
  const auto report = read_full_report([&](const pb::HostCommand& command) {
    pb::HostReport page;
    const uint32_t end = std::min(command.banned_offset() + 100, kBanCount);
    for (uint32_t index = command.banned_offset(); index < end; ++index)
      page.add_banned(std::to_string(index));
    page.set_more_banned(end < kBanCount);
    return page;
  });
  ASSERT_EQ(report->banned_size(), kBanCount);
  for (int index = 0; index < report->banned_size(); ++index)
    EXPECT_EQ(report->banned(index), std::to_string(index));
}

}  // namespace
}  // namespace race2048::server
