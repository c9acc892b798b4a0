#include "client/profile/profile.h"

#include <gmock/gmock.h>

#include "client/profile/settings.h"
#include "tests/support/temp_dir.h"

namespace race2048::client {
namespace {

using testing::HasSubstr;

TEST(Profile, ASecondWindowGetsItsOwnAndEachKeepsItsKeyAndName) {
  const TempDir data;
  std::string key;
  {
    auto first = open_free_profile(data.get_path());
    const auto second = open_free_profile(data.get_path());
    EXPECT_EQ(first->directory, data.get_path());
    EXPECT_EQ(second->directory, data / "profile-2");
    EXPECT_NE(first->identity.get_public_key(), second->identity.get_public_key());
    EXPECT_NE(first->get_suggested_name(), second->get_suggested_name());
    key = first->identity.get_public_key();
    ASSERT_TRUE(save_changes(first->get_settings_file(), {}, {"maple"}));
  }
  const auto again = open_free_profile(data.get_path());
  EXPECT_EQ(again->identity.get_public_key(), key);
  EXPECT_EQ(read_settings(again->get_settings_file()).settings.name, "maple");
  using std::filesystem::perms;
  EXPECT_EQ(status(data / "identity.key").permissions(), perms::owner_read | perms::owner_write);
}

TEST(Profile, FilesThatAnEditorHasSavedStillLoad) {
  const TempDir data;
  write_file(data / "identity.key", "\xEF\xBB\xBF" + std::string(64, 'A') + " \r\n");
  write_file(data / "settings.toml", "\xEF\xBB\xBF# mine\r\n  name = ' maple '\r\n");
  const auto profile = open_free_profile(data.get_path());
  KeySeed seed;
  seed.fill(0xAA);
  EXPECT_EQ(profile->identity.get_public_key(), Identity(seed).get_public_key());
  EXPECT_EQ(read_settings(profile->get_settings_file()).settings.name, "maple");
}

TEST(Profile, ADamagedKeyIsReportedAndNeverReplaced) {
  const TempDir data;
  write_file(data / "identity.key", "abc");
  EXPECT_THAT(open_free_profile(data.get_path()).error().message,
              HasSubstr("identity.key is damaged"));
  EXPECT_EQ(read_file(data / "identity.key"), "abc");
}

}  // namespace
}  // namespace race2048::client
