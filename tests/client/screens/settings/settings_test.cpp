#include <gmock/gmock.h>
#include <sys/mount.h>

#include "tests/client/screens/headless_app.h"
#include "tests/support/temp_dir.h"

namespace race2048::client {
namespace {

using ui::Key;

TEST(SettingsScreen, ChangesApplyAtOnceAndAreThereNextTime) {
  const TempDir data;
  {
    HeadlessApp app(data.get_path(), "maple");
    app.click_text("Settings");
    app.click_text("Dark");
    EXPECT_EQ(app.draw_frame().commands.front().colour, ui::get_themes()[1].page);
    app.click_text("K");
    app.press_key_at("I");
    app.click_text("日本語");
    EXPECT_TRUE(app.wait_for_text("設定"));
    app.click_text("简体中文");
    EXPECT_TRUE(app.wait_for_text("设置"));
    app.press_key(Key::FullScreen);
  }
  HeadlessApp app(data.get_path(), "");
  EXPECT_TRUE(app.wait_for_text("发起比赛"));
  const Settings& settings = app.get_settings();
  EXPECT_TRUE(settings.theme == 1 && settings.full_screen);
  EXPECT_EQ(settings.keys.find_command(ui::parse_key_name("I")), ui::Command::Up);
  EXPECT_FALSE(settings.keys.find_command(ui::parse_key_name("K")));
}

TEST(SettingsScreen, AWrongFileGetsAMessageWithItsLineAndTheGameGoesOn) {
  const TempDir data;
  const std::string text = "name = 'maple'\ntheme = 'pink'\n";
  write_file(data / "settings.toml", text);
  HeadlessApp app(data.get_path(), "");
  ASSERT_TRUE(app.wait_for_text("Your settings are not being saved") &&
              app.wait_for_text("line 2"));
  app.press_key(Key::Enter);
  app.click_text("Settings");
  app.click_text("Dark");
  EXPECT_EQ(app.draw_frame().commands.front().colour, ui::get_themes()[1].page);
  EXPECT_EQ(read_file(data / "settings.toml"), text);
}

TEST(SettingsScreen, OnAFullDiskTheOldFileSurvivesAndThePlayerIsTold) {
  const TempDir disk;
  // The test runs in a mount namespace of its own.
  ASSERT_EQ(mount("tmpfs", disk.get_path().c_str(), "tmpfs", 0, "size=64k"), 0);
  {
    HeadlessApp app(disk.get_path(), "maple");
    const std::string before = read_file(disk / "settings.toml");
    write_file(disk / "ballast", std::string(100000, 'x'));
    app.click_text("Settings");
    app.click_text("Dark");
    EXPECT_TRUE(app.wait_for_text("Your settings are not being saved") &&
                app.wait_for_text("space"));
    EXPECT_EQ(read_file(disk / "settings.toml"), before);
  }
  umount(disk.get_path().c_str());
}

TEST(Gamepad, AloneNamesThePlayerChangesSettingsTypesAnAddressAndPlays) {
  const TempDir data;
  HeadlessApp app(data.get_path(), "");
  app.uses_gamepad = true;
  app.press_key(Key::Up);
  app.select_text(app.get_controller().get_state().get_player_name());
  for (const char* key : {"ABC", "Z", "abc", "o", "x", "⌫", "e", "Done"}) app.select_text(key);
  EXPECT_EQ(app.get_settings().name, "Zoe");

  app.select_text("An invite link or an address");
  for (const char* key : {"1", "2", "7", ".", "0", ".", "0", ".", "1", "Done"})
    app.select_text(key);
  ASSERT_TRUE(app.wait_for_text("127.0.0.1") && app.wait_for_text("Try again"));
  app.press_key(Key::Escape);

  app.select_text("Settings");
  app.focus_text("Light");
  app.press_key(Key::Right);
  EXPECT_EQ(app.get_settings().theme, 1);
  app.press_key(Key::Escape);

  app.select_text("Play solo");
  ASSERT_TRUE(app.wait_for_text("SCORE"));
  for (const ui::Command command : {ui::Command::Left, ui::Command::Right}) {
    app.send_input(ui::KeyPress{.command = command, .gamepad = true});
  }
  app.wait_for_answers();
  EXPECT_GT(app.get_own_lane().moves, 0);
  EXPECT_TRUE(app.find_texts("Esc").empty());
  app.press_key(Key::Escape);
  app.select_text("Home");
  app.select_text("Host a race");
  app.select_text("Start race");
  EXPECT_TRUE(app.wait_for_text("MOVES/S"));
}

}  // namespace
}  // namespace race2048::client
