// Checks the single-player screens in every language: bots, replay, review, ghost and hint.
#include <gmock/gmock.h>

#include "shared/bot/bot.h"
#include "tests/client/screens/layout_checks.h"
#include "tests/support/temp_dir.h"

namespace race2048::client {
namespace {

using ui::Key;

class ReplayLayoutTest : public testing::TestWithParam<std::string> {
 protected:
  const std::filesystem::path& write_language_setting() {
    write_file(data_ / "settings.toml",
               "room_size = 3\nroom_goal = 64\nlanguage = '" + GetParam() + "'\n");
    return data_.get_path();
  }

  void finish_race() {
    do {
      app_.play_moves(3);
    } while (app_.get_own_lane().status != pb::LANE_STATUS_FINISHED && app_.wait_until([&] {
      return app_.get_own_lane().status == pb::LANE_STATUS_PLAYING;
    }));
  }

  TempDir data_;
  HeadlessApp app_{write_language_setting(), "maple"};
};

TEST_P(ReplayLayoutTest, ARaceAgainstBotsAndWhatCanBeLearnedFromIt) {
  app_.click_text("Race the bots");
  ASSERT_TRUE(app_.wait_for_text("Hard bot"));
  for (const char* step : {"Easy bot", "Remove from the room", "Add a bot"}) app_.click_text(step);
  check_layout(app_, "add-bot");
  app_.click_text("Expert");
  ASSERT_TRUE(app_.wait_for_text("Expert bot"));
  check_layout(app_, "lobby-bots");
  app_.click_text("Start race");
  // Starts at search depth 1, so that the review finds suboptimal moves.
  ASSERT_TRUE(app_.wait_until([&] { return app_.get_session().is_racing(); }));
  app_.play_moves(1, [&] { return app_.get_own_lane().moves == 20; });
  finish_race();
  ASSERT_TRUE(
      app_.wait_until([&] { return app_.get_session().get_race()->get_lanes()[3].moves > 10; }));
  app_.get_session().end_race({});

  app_.click_text("Replay");
  app_.click_text("Pause");
  ASSERT_TRUE(app_.wait_for_text("Play on"));
  for (int count = 0; count < 12; ++count) app_.click_text("→");
  check_layout(app_, "replay");
  app_.click_text("Save");
  app_.click_text("OK");
  app_.click_text("Review");
  ASSERT_TRUE(app_.wait_for_text("Better"));
  check_layout(app_, "review");
  app_.click_text("Next player");
  EXPECT_TRUE(app_.wait_for_text("Medium bot"));

  app_.press_key(Key::Escape);
  for (const char* step : {"Lobby", "Leave", "Leaderboard", "Race ghost"}) app_.click_text(step);
  ASSERT_TRUE(app_.wait_for_text(tr("Ghost of {}", "maple")));
  app_.play_moves(3, [&] { return app_.get_own_lane().board.get_highest_tile() == 32; });
  ASSERT_TRUE(app_.wait_until([&] { return app_.find_texts(tr("Go!")).empty(); }));
  check_layout(app_, "ghost");
  finish_race();
  ASSERT_TRUE(app_.wait_for_text("Saved. A race on known tiles is not ranked."));
  EXPECT_TRUE(app_.wait_for_text(tr("Ghost of {}", "maple")));
  check_layout(app_, "results-ghost");
  app_.click_text("Home");

  const std::filesystem::path saved = *std::filesystem::directory_iterator(data_ / "replays");
  app_.send_input(ui::FileDropEvent{saved});
  EXPECT_TRUE(app_.wait_for_text("Expert bot") && app_.wait_for_text("16×"));
  write_file(saved, read_file(saved).substr(0, 100));
  app_.send_input(ui::FileDropEvent{saved});
  EXPECT_TRUE(app_.wait_for_text("That replay has been cut short or altered."));
  check_layout(app_, "no-replay");
}

TEST_P(ReplayLayoutTest, AHintInPracticeAndTheReviewOfASoloGame) {
  app_.click_text("Play solo");
  ASSERT_TRUE(app_.wait_for_text("SCORE"));
  app_.press_key(Key::Space);
  app_.draw_frame();
  EXPECT_TRUE(app_.find_texts(tr("Hint")).empty()) << "Not in a ranked game.";
  for (const char* step : {"Menu", "Practice, with undo", "Resume"}) app_.click_text(step);
  app_.wait_for_answers();
  app_.play_moves(1, [&] { return app_.get_own_lane().moves == 30; });
  app_.click_text("Hint");
  const Direction best =
      find_best_move(app_.get_own_lane().board, RuleSet::Classic, kExpert).value();
  ASSERT_TRUE(
      app_.wait_for_text(tr("Try {}", std::array{"↑", "→", "↓", "←"}[static_cast<size_t>(best)])));
  check_layout(app_, "hint");

  app_.click_text("Undo");
  for (const char* step : {"Menu", "Resign", "Resign", "Review"}) app_.click_text(step);
  EXPECT_TRUE(app_.wait_for_text("Judged on each board, not on the tiles to come."));
  app_.press_key(Key::Escape);
  EXPECT_TRUE(app_.wait_for_text("Game over"));
}

INSTANTIATE_TEST_SUITE_P(In, ReplayLayoutTest, testing::Values("en", "zh_CN", "ja"),
                         [](const auto& tour) { return tour.param; });

}  // namespace
}  // namespace race2048::client
