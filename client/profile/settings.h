// The player's settings, stored as a hand-editable TOML file.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>

#include "client/ui/platform/bindings.h"
#include "proto/game.pb.h"
#include "shared/base/result.h"
#include "shared/rules/options.h"

namespace race2048::client {

struct AnimationSpeed {
  std::string_view key;
  const char* title;
  double speed;  // 0 disables animation.
};

inline constexpr std::array kAnimationSpeeds{
    AnimationSpeed{"none", tr_noop("None"), 0}, AnimationSpeed{"fast", tr_noop("Fast"), 2},
    AnimationSpeed{"normal", tr_noop("Normal"), 1}, AnimationSpeed{"slow", tr_noop("Slow"), 0.5}};

struct Language {
  std::string_view key;
  const char* title;  // Each in its own language, so that it can be found from any other.
  const char* code;
};

inline constexpr std::array kLanguages{
    Language{"system", tr_noop("System"), ""}, Language{"en", "English", "en"},
    Language{"zh_CN", "简体中文", "zh_CN"}, Language{"ja", "日本語", "ja"}};

// The player's last room configuration, which is the default for their next room.
struct RoomDefaults {
  size_t mode = 0;   // In kRaceModes.
  size_t rules = 0;  // In kRuleSets.
  int size = RaceOptions().size;
  int goal = RaceOptions().goal;
  int minutes = RaceOptions().minutes;
  int series = 0;
  bool hide_boards = false;
  bool is_private = false;
  bool chat = true;

  RaceOptions to_race_options() const;
  pb::RoomSettings to_room_settings() const;
  void update_from(const RaceOptions& options);
  void update_from(const pb::RoomSettings& settings);
  bool operator==(const RoomDefaults&) const = default;
};

struct Settings {
  std::string name;      // Empty until chosen.
  size_t theme = 0;      // In ui::get_themes().
  size_t animation = 2;  // In kAnimationSpeeds.
  size_t language = 0;   // In kLanguages.
  int volume = 60;
  bool full_screen = false;
  ui::Bindings keys;
  RoomDefaults room;

  bool operator==(const Settings&) const = default;
};

struct LoadedSettings {
  Settings settings;                            // Missing or invalid values get their defaults.
  std::optional<std::string> validation_error;  // The first error, with its line number.
};

LoadedSettings read_settings(const std::filesystem::path& file);

// Rewrites only the values that differ between `before` and `after`, preserving comments and
// concurrent edits. Fails without writing if `file` is invalid.
Status save_changes(const std::filesystem::path& file, const Settings& before,
                    const Settings& after);

}  // namespace race2048::client
