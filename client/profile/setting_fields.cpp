#include "client/profile/setting_fields.h"

#include <format>
#include <sstream>

#include "client/ui/render/theme.h"
#include "shared/base/join.h"
#include "shared/wire/limits.h"
#include "shared/wire/names.h"

namespace race2048::client {
namespace {

std::string to_toml_string(std::string_view text) {
  std::ostringstream out;
  out << toml::toml_formatter(toml::value(std::string(text)),
                              toml::format_flags::allow_unicode_strings);
  return out.str();
}

SettingField make_name_field() {
  return {"name",
          [](const toml::node& value, Settings& settings) -> Status {
            if (!value.is_string()) return Failure{tr("This needs quotes around it.")};
            const auto name =
                normalise_name(value.as_string()->get(), limits::kMaxPlayerNameLength);
            if (!name) return Failure{name.error()};
            settings.name = *name;
            return {};
          },
          [](const Settings& settings) { return to_toml_string(settings.name); }};
}

// A field is a member of Settings, or of its RoomHabits.
template <class AnySettings, class Value>
auto& get_field(AnySettings& settings, Value Settings::* field) {
  return settings.*field;
}

template <class AnySettings, class Value>
auto& get_field(AnySettings& settings, Value RoomDefaults::* field) {
  return settings.room.*field;
}

// One of the `key`s of `choices`, kept as its index.
template <class Field, class Choices>
SettingField make_choice_field(const char* key, Field field, const Choices& choices) {
  std::vector<std::string> allowed_values;
  allowed_values.reserve(choices.size());
  for (const auto& choice : choices) allowed_values.push_back(to_toml_string(choice.key));
  return {key,
          [=](const toml::node& value, Settings& settings) -> Status {
            const std::string normalized_value =
                make_name_key(to_toml_string(value.value_or(std::string())));
            const auto match = std::ranges::find(allowed_values, normalized_value, make_name_key);
            if (match == allowed_values.end()) {
              return Failure{tr("This must be one of {}.", join_strings(allowed_values, ", "))};
            }
            get_field(settings, field) = match - allowed_values.begin();
            return {};
          },
          [=](const Settings& settings) { return allowed_values[get_field(settings, field)]; }};
}

SettingField make_volume_field() {
  return {"volume",
          [](const toml::node& value, Settings& settings) -> Status {
            const int volume = value.is_number() ? value.value_or(-1) : -1;
            if (volume < 0 || volume > 100) {
              return Failure{tr("This must be a whole number from 0 to 100, without quotes.")};
            }
            settings.volume = volume;
            return {};
          },
          [](const Settings& settings) { return std::to_string(settings.volume); }};
}

template <class Field>
SettingField make_bool_field(const char* key, Field field) {
  return {key,
          [=](const toml::node& value, Settings& settings) -> Status {
            if (!value.is_boolean()) return Failure{tr("This must be one of {}.", "true, false")};
            get_field(settings, field) = value.as_boolean()->get();
            return {};
          },
          [=](const Settings& settings) { return std::format("{}", get_field(settings, field)); }};
}

SettingField make_number_field(const char* key, int RoomDefaults::* field,
                               std::span<const int> choices) {
  return {key,
          [=](const toml::node& value, Settings& settings) -> Status {
            const int number = value.is_number() ? value.value_or(-1) : -1;
            if (!std::ranges::contains(choices, number))
              return Failure{tr("This must be one of {}.", join_strings(choices, ", "))};
            get_field(settings, field) = number;
            return {};
          },
          [=](const Settings& settings) { return std::to_string(get_field(settings, field)); }};
}

Status read_keys(const toml::node& value, ui::Command command, ui::Bindings& bindings) {
  const Failure format_error{tr("This must list up to three keys, such as {}.", R"(["Up", "W"])")};
  const toml::array* names = value.as_array();
  ui::Bindings::Keys keys{};
  if (names == nullptr || names->size() > keys.size()) return format_error;
  for (size_t slot = 0; slot < names->size(); ++slot) {
    const auto name = (*names)[slot].value<std::string>();
    if (!name) return format_error;
    const auto cleaned_name = normalise_name(*name, limits::kMaxPlayerNameLength);
    if (!cleaned_name) continue;  // An empty slot.
    keys[slot] = ui::parse_key_name(*cleaned_name);
    if (!ui::is_bindable(keys[slot]))
      return Failure{tr("The key {} cannot be used.", *cleaned_name)};
  }
  for (size_t slot = 0; slot < keys.size(); ++slot) bindings.bind_key(command, slot, keys[slot]);
  return {};
}

SettingField make_keys_field(const ui::CommandInfo& info) {
  return {std::format("keys_{}", info.key),
          [=](const toml::node& value, Settings& settings) {
            return read_keys(value, info.command, settings.keys);
          },
          [=](const Settings& settings) {
            std::vector<std::string> names;
            for (const ui::KeyPosition position : settings.keys.get_keys(info.command)) {
              names.push_back(to_toml_string(ui::get_key_name(position)));
            }
            return std::format("[{}]", join_strings(names, ", "));
          }};
}

}  // namespace

const std::vector<SettingField>& get_setting_fields() {
  static const std::vector<SettingField> fields = [] {
    static constexpr std::array kGoals{64, 128, 256, 512, 1024, 2048};
    std::vector all_fields{make_name_field(),
                           make_choice_field("theme", &Settings::theme, ui::get_themes()),
                           make_choice_field("animation", &Settings::animation, kAnimationSpeeds),
                           make_choice_field("language", &Settings::language, kLanguages),
                           make_volume_field(),
                           make_bool_field("full_screen", &Settings::full_screen),
                           make_choice_field("room_mode", &RoomDefaults::mode, kRaceModes),
                           make_choice_field("room_rules", &RoomDefaults::rules, kRuleSets),
                           make_number_field("room_size", &RoomDefaults::size, kBoardSizes),
                           make_number_field("room_goal", &RoomDefaults::goal, kGoals),
                           make_number_field("room_minutes", &RoomDefaults::minutes, kTimedMinutes),
                           make_number_field("room_series", &RoomDefaults::series, kSeriesLengths),
                           make_bool_field("room_hide_boards", &RoomDefaults::hide_boards),
                           make_bool_field("room_private", &RoomDefaults::is_private),
                           make_bool_field("room_chat", &RoomDefaults::chat)};
    for (const ui::CommandInfo& info : ui::kCommands) all_fields.push_back(make_keys_field(info));
    return all_fields;
  }();
  return fields;
}

}  // namespace race2048::client
