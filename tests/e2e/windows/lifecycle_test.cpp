// How a window starts from a replay file, and stops on SIGHUP.
#include <gmock/gmock.h>

#include "tests/e2e/support/programs.h"
#include "tests/e2e/windows/window.h"

namespace race2048 {
namespace {

class WindowLifecycle : public testing::Test {
 protected:
  WindowLifecycle() { write_file(data_ / "settings.toml", "name = \"maple\"\n"); }

  TempDir data_;
  Command data_arguments_{"--data-dir", data_.get_path()};
};

TEST_F(WindowLifecycle, SighupStopsAHostCleanlyUnlessItRunsUnderNohup) {
  const Command arguments = data_arguments_ + Command{"--host"};
  Window window(arguments, {"env", "--default-signal=HUP"});
  window.wait_for_title("Lobby");
  EXPECT_EQ(window.close(SIGHUP).exit_code, 0);

  Window nohup_window(arguments, {"nohup"});
  nohup_window.wait_for_title("Lobby, 0 of 1");
  ASSERT_EQ(kill(nohup_window.get_process_id(), SIGHUP), 0);
  const auto guest = connect_as("comet", {});
  ASSERT_TRUE(guest->send_request(
      [&](const auto& callback) { guest->get_session().open_room("maple's race", {}, callback); }));
  nohup_window.wait_for_title("Lobby, 0 of 2");
  EXPECT_EQ(nohup_window.close().exit_code, 0);
}

TEST_F(WindowLifecycle, AReplayWindowLeavesTheProfileToTheGameAndClosesOnBack) {
  Window replay(data_arguments_ + Command{RACE2048_SOURCE_DIR "/tests/fixtures/format-1.r2048"});
  replay.wait_for_title("Replay");
  const Window game(data_arguments_);
  EXPECT_THAT(game.get_title(), testing::HasSubstr(" - maple - "));

  replay.press_keys({"Escape"});
  EXPECT_EQ(replay.close(0).exit_code, 0) << "Signal 0 only waits for the exit.";
  EXPECT_FALSE(std::filesystem::exists(data_ / "profile-2"));
}

}  // namespace
}  // namespace race2048
