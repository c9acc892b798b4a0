#include "client/profile/settings.h"

#include <gmock/gmock.h>

#include "tests/support/temp_dir.h"

namespace race2048::client {
namespace {

using testing::HasSubstr;

class SettingsFile : public testing::Test {
 protected:
  TempDir data_;
  std::filesystem::path file_ = data_ / "settings.toml";
};

TEST_F(SettingsFile, KeepsEverySetting) {
  Settings changed{.name = "it's \"さくら\" \\",
                   .theme = 3,
                   .animation = 0,
                   .language = 2,
                   .volume = 7,
                   .full_screen = true};
  changed.keys.bind_key(ui::Command::Up, 0, ui::parse_key_name("Keypad 8"));
  changed.keys.bind_key(ui::Command::Undo, 2, ui::parse_key_name("A"));
  changed.keys.bind_key(ui::Command::NewGame, 1, ui::parse_key_name("\\"));
  ASSERT_TRUE(save_changes(file_, {}, changed));
  EXPECT_FALSE(read_settings(file_).validation_error);
  EXPECT_EQ(read_settings(file_).settings, changed);
}

TEST_F(SettingsFile, LoadsAsPeopleTypeAndSaveIt) {
  write_file(file_,
             "\xEF\xBB\xBF# mine\r\n  Name = ' maple '\r\nTHEME=\"Dark \"\r\nlanguage = 'ZH_cn'\r\n"
             "volume = 40.0\r\nkeys_up = [\r\n  'i',\r\n]");
  const auto [settings, validation_error] = read_settings(file_);
  EXPECT_FALSE(validation_error);
  Settings expected{.name = "maple", .theme = 1, .language = 2, .volume = 40};
  for (const size_t slot : {0, 1, 2}) {
    expected.keys.bind_key(ui::Command::Up, slot, ui::parse_key_name(slot == 0 ? "I" : ""));
  }
  EXPECT_EQ(settings, expected);
}

TEST_F(SettingsFile, SavingChangesOnlyTheValuesAndKeepsCommentsAndEditsMadeMeanwhile) {
  write_file(file_,
             "\xEF\xBB\xBFName = 'さくら' # 私\r\nvolume = 5\r\nkeys_undo = [\r\n  'Z'\r\n]");
  Settings after{.name = "maple", .theme = 1};
  after.keys.bind_key(ui::Command::Undo, 1, ui::KeyPosition::None);
  ASSERT_TRUE(save_changes(file_, {}, after));
  EXPECT_EQ(read_file(file_),
            "\xEF\xBB\xBFName = \"maple\" # 私\r\nvolume = 5\r\nkeys_undo = [\"U\", \"\", \"\"]\r\n"
            "theme = \"dark\"\r\n");
}

TEST_F(SettingsFile, AnInvalidFileIsReportedWithItsLineAndNeverOverwritten) {
  for (const auto& [line, cause] : std::vector<std::pair<std::string, std::string>>{
           {"name = maple", ""},
           {"name = 7", "quotes"},
           {"name = ''", "visible"},
           {"theme = 'pink'", R"("light", "dark", "contrast", "checker")"},
           {"volume = 101", "0 to 100"},
           {"volume = true", "0 to 100"},
           {"full_screen = 'yes'", "true, false"},
           {"keys_up = 'W'", "three keys"},
           {"keys_up = ['Escape']", "Escape cannot"},
           {"keys_up = ['Nowhere']", "Nowhere cannot"},
           {"keys_down = ['W']\nkeys_up = ['W']", "contradicts"},
           {"volum = 3", "no setting called volum"},
       }) {
    const std::string text = "animation = 'fast'\n" + line;
    write_file(file_, text);
    EXPECT_THAT(read_settings(file_).validation_error.value(),
                testing::AllOf(HasSubstr("line 2"), HasSubstr(cause)));
    EXPECT_FALSE(save_changes(file_, {}, {.volume = 1}));
    EXPECT_EQ(read_file(file_), text);
  }
  EXPECT_EQ(read_settings(file_).settings.animation, 1);
}

}  // namespace
}  // namespace race2048::client
