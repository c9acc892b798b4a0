// A window that starts on a replay file acquires its profile only when it leaves the replay.
#include <gmock/gmock.h>

#include "client/app/app_controller.h"
#include "tests/support/temp_dir.h"

namespace race2048::client {
namespace {

class ReplayProfile : public testing::Test {
 protected:
  ReplayProfile() {
    controller_.execute_action(action::OpenReplay{
        OpenedReplay::load_from_file(RACE2048_SOURCE_DIR "/tests/fixtures/format-1.r2048")});
    controller_.update();
  }

  TempDir data_;
  AppController controller_{open_unlocked_profile(data_.get_path()).value(), {}};
};

TEST_F(ReplayProfile, LeavingTheReplayContinuesAsTheFirstPlayerWithCurrentSettings) {
  EXPECT_TRUE(std::filesystem::is_empty(data_.get_path()));
  const std::string key = open_free_profile(data_.get_path()).value().identity.get_public_key();
  write_file(data_ / "settings.toml", "name = \"maple\"\n");

  controller_.execute_action(action::CloseRoute());
  EXPECT_TRUE(std::holds_alternative<HomeRoute>(controller_.get_route()));
  EXPECT_EQ(controller_.get_state().profile.identity.get_public_key(), key);
  EXPECT_EQ(controller_.get_state().view.leaderboard_query.viewer_key(), key);
  EXPECT_EQ(controller_.get_state().get_player_name(), "maple");
  EXPECT_EQ(open_free_profile(data_.get_path()).value().number, 2);
}

TEST_F(ReplayProfile, ACorruptKeyIsReportedAndTheReplayStaysOpen) {
  write_file(data_ / "identity.key", "abc");
  const Instant start = Clock::now();
  controller_.execute_action(action::CloseRoute());
  EXPECT_TRUE(std::holds_alternative<ReplayRoute>(controller_.get_route()));
  EXPECT_THAT(controller_.get_state().notifications.get_text(start).value_or(""),
              testing::HasSubstr("identity.key is damaged"));
}

}  // namespace
}  // namespace race2048::client
