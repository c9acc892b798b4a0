// Opens every screen in every language using only the mouse, and checks its layout.
#include <gmock/gmock.h>

#include "server/server.h"
#include "tests/client/screens/layout_checks.h"
#include "tests/client/screens/solo/stored_solo.h"
#include "tests/support/temp_dir.h"

namespace race2048::client {
namespace {

class ScreenLayoutTest : public testing::TestWithParam<std::string> {
 protected:
  // The language is per thread, so all apps in a test must use the same one.
  const std::filesystem::path& write_language_setting(const TempDir& data) {
    write_file(data / "settings.toml", "language = '" + GetParam() + "'\n");
    return data.get_path();
  }

  static void play_until_finished(HeadlessApp& app) {
    do {
      app.play_moves(3);
    } while (app.get_own_lane().status != pb::LANE_STATUS_FINISHED &&
             app.wait_until([&] { return app.get_own_lane().status == pb::LANE_STATUS_PLAYING; }));
  }

  TempDir data_;
  TempDir other_data_;
};

TEST_P(ScreenLayoutTest, ARaceBetweenTwo) {
  HeadlessApp host(write_language_setting(data_), "maple");
  HeadlessApp guest(write_language_setting(other_data_), "张伟");
  host.click_text("Host a race");
  host.click_text("3×3");
  host.click_text("64");
  ASSERT_TRUE(guest.wait_for_text(tr("First to {}", 64)));
  check_layout(guest, "home");
  guest.click_text("Join");
  guest.click_text("Ready");
  ASSERT_TRUE(host.wait_for_text("everyone is ready") && host.wait_for_text("张伟"));
  check_layout(host, "lobby");
  check_layout(guest, "lobby-guest");
  host.click_text("Start race");
  ASSERT_TRUE(host.wait_for_text("SCORE") && host.wait_for_text("张伟"));

  guest.play_moves(3, [&] { return guest.get_own_lane().moves == 12; });
  host.play_moves(3, [&] { return host.get_own_lane().moves == 15; });
  ASSERT_TRUE(host.wait_until([&] { return host.find_texts(tr("Go!")).empty(); }));
  check_layout(host, "race");
  play_until_finished(host);
  play_until_finished(guest);
  ASSERT_TRUE(host.wait_for_text("You win!") && host.wait_for_text("张伟"));
  ASSERT_TRUE(
      host.wait_for_text(tr("Saved. A personal best, and {} on this server.", tr("{}st", 1))));
  ASSERT_TRUE(guest.wait_for_text(tr("You came {}", tr("{}nd", 2))) &&
              guest.wait_for_text("Fair tiles"));
  check_layout(host, "results");

  guest.click_text("Lobby");
  ASSERT_TRUE(guest.wait_for_text(tr_count("{} win", "{} wins", 1)));
  guest.click_text("Leave");
  guest.click_text("Leaderboard");
  ASSERT_TRUE(guest.wait_for_text("WHEN") && guest.wait_for_text("maple") &&
              guest.wait_for_text("张伟"));
  check_layout(guest, "leaderboard");
  guest.click_text("Timed");
  ASSERT_TRUE(guest.wait_for_text("Nobody is on this list yet"));
  guest.click_text("Back");
  EXPECT_TRUE(guest.wait_for_text("Host a race"));
}

TEST_P(ScreenLayoutTest, TheMenusAndASoloGame) {
  const Direction winning = store_nearly_won_game(data_.get_path());
  HeadlessApp app(write_language_setting(data_), "");
  check_layout(app, "name");
  app.send_input(ui::Pointer{ui::Pointer::Phase::Down, {826, 380}});  // The field's keyboard icon.
  app.send_input(ui::Pointer{ui::Pointer::Phase::Up, {826, 380}});
  for (const char* key : {"m", "a", "p", "l", "e"}) app.click_text(key);
  check_layout(app, "keypad");
  app.click_text("Done");
  ASSERT_TRUE(app.wait_for_text("Continue solo") && app.wait_for_text("maple"));
  check_layout(app, "home-empty");
  app.click_text("How to play");
  check_layout(app, "help");
  app.click_text("Done");
  app.click_text("Settings");
  check_layout(app, "settings");
  app.click_text("W");
  check_layout(app, "rebind");
  app.click_text("Cancel");
  app.click_text("Done");

  app.click_text("Continue solo");
  ASSERT_TRUE(app.wait_for_text("SCORE"));
  check_layout(app, "solo");
  app.send_input(ui::KeyPress{.command = static_cast<ui::Command>(winning)});
  app.wait_for_answers();
  check_layout(app, "solo-won");
  app.click_text("Keep going");
  app.click_text("Menu");
  check_layout(app, "solo-menu");
  app.click_text("Resign");
  check_layout(app, "question");
  app.click_text("Resign");
  ASSERT_TRUE(app.wait_for_text("Game over"));
  check_layout(app, "solo-over");

  auto server = std::move(*server::Server::start({"test", other_data_.get_path(), "den"}));
  app.get_controller().connect({ConnectIntent::Kind::Browse, *server->listen("127.0.0.1", 0)});
  ASSERT_TRUE(app.wait_for_text("No rooms yet"));
  check_layout(app, "rooms");
  app.click_text("Play solo here");
  ASSERT_TRUE(app.wait_for_text("SCORE") && app.wait_for_text("den"));
  server.reset();
  ASSERT_TRUE(app.wait_for_text("The host has stopped the server."));
  check_layout(app, "solo-reconnecting");
  app.get_controller().connect({ConnectIntent::Kind::Browse, Address{.port = 4000}});
  ASSERT_TRUE(app.wait_for_text("Try again"));
  check_layout(app, "notice");
}

INSTANTIATE_TEST_SUITE_P(In, ScreenLayoutTest, testing::Values("en", "zh_CN", "ja"),
                         [](const auto& param_info) { return param_info.param; });

}  // namespace
}  // namespace race2048::client
