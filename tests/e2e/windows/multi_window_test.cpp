#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "client/screens/common/lane_board.h"
#include "shared/bot/search.h"
#include "tests/e2e/support/programs.h"
#include "tests/e2e/windows/window.h"

namespace race2048 {
namespace {

using testing::ElementsAre;

constexpr Cell kGoalTile = 7;

// Spectates a room over the network, and sends a window the key presses for its racer's moves.
class KeyDriver {
 public:
  explicit KeyDriver(const Address& server) : blocking_client_(connect_as("coach", server)) {
    EXPECT_TRUE(blocking_client_->send_request(
        [&](const auto& callback) { get_session().open_room("maple's race", {}, callback); }));
  }

  ~KeyDriver() {
    std::ignore = blocking_client_->send_request(
        [&](const auto& callback) { get_session().leave_room(callback); });
  }

  const client::RaceView& get_race() { return *get_session().get_race(); }

  void play_until_goal(const Window& window, size_t seat) {
    constexpr std::array kKeys{"Up", "d", "Down", "a"};
    const auto get_lane = [&] { return get_race().get_lanes()[seat]; };
    while (get_session().is_racing() && get_lane().status != pb::LANE_STATUS_FINISHED) {
      const uint32_t moves = get_lane().moves;
      if (const auto move = find_best_move(get_lane().board, RuleSet::Classic, 2)) {
        window.press_keys({kKeys[static_cast<size_t>(*move)]});
      }
      // The window drops key presses above the rate limit, so retry after 150 ms.
      const Instant again = Clock::now() + Millis(150);
      while (get_lane().moves == moves && Clock::now() < again)
        ASSERT_TRUE(blocking_client_->wait_for_update(again));
    }
    EXPECT_EQ(get_lane().status, pb::LANE_STATUS_FINISHED);
  }

 private:
  client::Session& get_session() { return blocking_client_->get_session(); }

  std::unique_ptr<client::BlockingClient> blocking_client_;
};

void choose_goal_128(const Window& owner) {
  owner.wait_for_title("Lobby, 0 of 1");
  owner.click_at(705, 235);
}

void run_race_and_rematch(const Window& maple, const Window& comet, const Address& server) {
  comet.wait_for_title("Lobby, 0 of 2");
  comet.press_keys({"space"});
  maple.wait_for_title("Lobby, 1 of 2");
  maple.press_keys({"space"});
  comet.wait_for_title("(Get ready|Racing)");
  {
    KeyDriver key_driver(server);
    ASSERT_EQ(key_driver.get_race().get_options().goal, 128);
    EXPECT_EQ(key_driver.get_race().get_lanes()[0].board,
              key_driver.get_race().get_lanes()[1].board);
    maple.wait_for_title("Racing");
    key_driver.play_until_goal(maple, 0);

    // The other window shows the goal tile on the rival's board, under the banner's overlay.
    const ui::Theme& theme = ui::get_themes().front();
    const ui::Colour overlaid_colour = theme.get_tile_colours(kGoalTile).background.blend_with(
        theme.page, client::kOverlayOpacity);
    const Instant deadline = Clock::now() + Millis(10000);
    while (comet.count_rival_area_pixels(overlaid_colour) < 2000) ASSERT_LT(Clock::now(), deadline);
    key_driver.play_until_goal(comet, 1);
  }
  for (const Window* window : {&maple, &comet}) {
    window->wait_for_title("Results");
    window->press_keys({"Return"});
  }
  maple.wait_for_title("(Get ready|Racing)");
  comet.wait_for_title("(Get ready|Racing)");
}

void expect_both_listed(const Address& server) {
  const auto list = run_cli_json(
      {"leaderboard", "--list", "sprint", "--goal", "128", "--server", format_address(server)});
  EXPECT_THAT(get_column(list.at("entries"), "name"), ElementsAre("maple", "comet"));
}

TEST(MultiWindow, AFriendOnAnotherMachineWithNoDefaultRouteFindsTheHostAndBothStayListed) {
  const TempDir data;
  VirtualLan lan(1);
  const Command host_machine = lan.attach_machine("host", 1);
  const Address server{"10.20.1.1"};
  Window comet({"--data-dir", data / "comet", "--name", "comet"}, lan.attach_machine("guest", 2));
  {
    Window maple({"--data-dir", data / "maple"}, host_machine);
    maple.wait_for_title("Your name");
    maple.type_text("maple");
    maple.press_keys({"Return"});
    maple.wait_for_title("Home - maple");
    maple.click_at(270, 260);
    choose_goal_128(maple);
    comet.wait_for_title("1 room nearby");
    comet.click_at(1120, 155);
    run_race_and_rematch(maple, comet, server);
    expect_both_listed(server);
    EXPECT_EQ(maple.close().exit_code, 0);
  }
  comet.wait_for_title("Reconnecting");

  // The rematch resumes when the host's window is reopened.
  const Window again({"--data-dir", data / "maple"}, host_machine);
  again.wait_for_title("Racing");
  comet.wait_for_title("Racing");
  expect_both_listed(server);
  comet.press_keys({"Escape", "Left", "Return"});
  comet.wait_for_title("1 room nearby");
  comet.press_keys({"Down", "Down", "Return"});
  comet.wait_for_title("Leaderboard, 2 players");
}

TEST(MultiWindow, TwoWindowsOnOneMachineRaceOnADedicatedServer) {
  const TempDir data;
  auto server = std::make_unique<DedicatedServer>(data / "server");
  const Window maple({"--data-dir", data.get_path(), "--name", "maple"});
  maple.wait_for_title("0 rooms nearby");
  maple.click_at(1100, 155);
  maple.wait_for_title("Rooms");
  maple.press_keys({"Return"});
  choose_goal_128(maple);
  const Window comet({"--data-dir", data.get_path(), "--name", "comet", "--join", "localhost"});
  run_race_and_rematch(maple, comet, server->address);

  EXPECT_EQ(server->process.stop().exit_code, 0);
  maple.wait_for_title("Reconnecting");
  server = std::make_unique<DedicatedServer>(data / "server");
  expect_both_listed(server->address);
  maple.wait_for_title("Racing");
}

TEST(MultiWindow, WithoutADisplayTheGameSaysWhatToRunInstead) {
  const TempDir data;
  const ProcessResult exit = run_command(
      Command{"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "XDG_RUNTIME_DIR"} +
      get_game_command() + Command{"--data-dir", data.get_path()});
  EXPECT_EQ(exit.exit_code, 1);
  EXPECT_THAT(exit.error, testing::HasSubstr("race2048-server"));
}

}  // namespace
}  // namespace race2048
