#include <gmock/gmock.h>

#include "server/store/engine/sql.h"
#include "server/store/engine/sqlite.h"
#include "tests/e2e/support/programs.h"
#include "tests/e2e/windows/window.h"
#include "tests/support/stored_race.h"

namespace race2048 {
namespace {

// X key codes (physical positions) of A, S, D and W.
constexpr std::array<std::pair<const char*, Direction>, 4> kWasdKeys{{{"38", Direction::Left},
                                                                      {"39", Direction::Down},
                                                                      {"40", Direction::Right},
                                                                      {"25", Direction::Up}}};

class SoloWindow : public testing::TestWithParam<const char*> {
 protected:
  // Computes the lane after `key_count` key presses, from the stored seed.
  Lane compute_expected_lane(int key_count) {
    const auto database = server::attach_sqlite(data_ / "race2048.db");
    const Instant deadline = Clock::now() + Millis(30000);
    while (server::query_integer(*database, "SELECT count(*) FROM races") == 0 &&
           Clock::now() < deadline) {
    }
    const std::string id = server::query_string(*database, "SELECT uid FROM races");
    RaceState state = start_race(read_stored_race(*database, id).state.config, 1);
    for (int key = 0; key < key_count; ++key)
      apply_event(state, {.action = to_move_action(kWasdKeys[key % 4].second)});
    return state.lanes[0];
  }

  static void press_wasd_keys(const Window& window, int key_count) {
    Command arguments{"--delay", "33"};
    for (int key = 0; key < key_count; ++key) arguments.emplace_back(kWasdKeys[key % 4].first);
    window.press_keys(arguments);
  }

  std::string read_stored_board() {
    return server::query_string(*server::attach_sqlite(data_ / "race2048.db"),
                                "SELECT board FROM results");
  }

  TempDir data_;
  Command solo_arguments_{"--solo", "--data-dir", data_.get_path()};
};

TEST_P(SoloWindow, SixtyKeysAtThirtyASecondAreSixtyInputsByPositionAndClosingLosesNothing) {
  Window window(solo_arguments_);
  window.set_keyboard_layout(GetParam());
  window.wait_for_title("Solo, 0");
  const Lane expected = compute_expected_lane(60);
  press_wasd_keys(window, 60);
  EXPECT_EQ(window.close().error, "");
  EXPECT_THAT(read_stored_board(), testing::ElementsAreArray(expected.game.board.get_cells()));
}

INSTANTIATE_TEST_SUITE_P(Layout, SoloWindow, testing::Values("us", "fr", "ru"),
                         [](const auto& layout) { return layout.param; });

TEST_F(SoloWindow, AKilledGameComesBack) {
  Lane expected;
  {
    Window window(solo_arguments_);
    window.wait_for_title("Solo, 0");
    expected = compute_expected_lane(24);
    press_wasd_keys(window, 24);
    const auto database = server::attach_sqlite(data_ / "race2048.db");
    const auto count_journal_events = [&] {
      pb::JournalPage page;
      page.ParseFromString(
          server::query_string(*database, "SELECT page FROM journal ORDER BY id DESC"));
      return page.chunks().empty()
                 ? 0
                 : page.chunks(0).first_event() + page.chunks(0).events().action_size();
    };
    const Instant deadline = Clock::now() + Millis(30000);
    while (count_journal_events() < expected.move_count) ASSERT_LT(Clock::now(), deadline);
    window.close(SIGKILL);
  }
  Window(solo_arguments_).wait_for_title("Solo, " + std::to_string(expected.game.score) + " ");
}

TEST_F(SoloWindow, FollowsTheSystemsLanguageAndMakesSound) {
  const std::string recording = data_ / "sound.raw";
  Window window(solo_arguments_,
                {"env", "-u", "LANGUAGE", "-u", "LC_ALL", "-u", "LC_MESSAGES", "LANG=ja_JP.UTF-8",
                 "SDL_AUDIODRIVER=disk", "SDL_DISKAUDIOFILE=" + recording});
  window.wait_for_title(".*, 0");
  EXPECT_THAT(window.get_title(), testing::StartsWith("ソロ"));
  press_wasd_keys(window, 24);
  window.close();
  EXPECT_GT(std::ranges::count_if(read_file(recording), [](char byte) { return byte != 0; }),
            10000);
}

}  // namespace
}  // namespace race2048
