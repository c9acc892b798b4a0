#include "client/profile/settings.h"

#include "client/profile/setting_fields.h"
#include "shared/os/files.h"
#include "shared/wire/names.h"
#include "shared/wire/text.h"

namespace race2048::client {
namespace {

struct Document {
  std::string text;
  toml::table table;
  LoadedSettings loaded;
};

Document parse_document(const std::filesystem::path& file, std::string text) {
  Document document{std::move(text)};
  std::optional<toml::source_index> first_line;
  const auto report_error = [&](const toml::source_region& region, std::string_view message) {
    if (first_line && *first_line <= region.begin.line) return;
    first_line = region.begin.line;
    document.loaded.validation_error = tr("{}, line {}: {}", file.string(), region.begin.line,
                                          get_printable_prefix(message, message.size()));
  };
  try {
    document.table = toml::parse(document.text);
  } catch (const toml::parse_error& error) {
    report_error(error.source(), error.description());
  }
  std::vector<std::pair<const SettingField*, const toml::node*>> read_values;
  for (const auto& [key, value] : document.table) {
    const auto field =
        std::ranges::find(get_setting_fields(), make_name_key(key.str()), &SettingField::key);
    if (field == get_setting_fields().end()) {
      report_error(key.source(), tr("There is no setting called {}.", key.str()));
    } else if (const Status read = field->read(value, document.loaded.settings); !read) {
      report_error(value.source(), read.error().message);
    } else {
      read_values.emplace_back(&*field, &value);
    }
  }
  // Reapplying a value changes the settings only if another line has overridden it.
  for (const auto& [field, value] : read_values) {
    Settings reapplied = document.loaded.settings;
    if (field->read(*value, reapplied) && reapplied != document.loaded.settings) {
      report_error(value->source(), tr("Another line contradicts this one."));
    }
  }
  return document;
}

Document load_document(const std::filesystem::path& file) {
  if (std::error_code path_error; !std::filesystem::exists(file, path_error)) return {};
  const auto text = read_small_file(file);
  return text ? parse_document(file, *text)
              : Document{.loaded = {.validation_error = text.error().message}};
}

// toml++ counts lines and characters from 1, after any byte order mark.
size_t to_byte_offset(std::string_view text, toml::source_position position) {
  size_t offset = text.size() - strip_bom(text).size();
  for (toml::source_index line = 1; line < position.line; ++line)
    offset = text.find('\n', offset) + 1;
  return offset +
         to_utf8(to_code_points(text.substr(offset)).substr(0, position.column - 1)).size();
}

std::string replace_value(const Document& document, const std::string& key,
                          const std::string& value) {
  std::string text = document.text;
  for (const auto& [written_key, old_value] : document.table) {
    if (make_name_key(written_key.str()) != key) continue;
    const size_t start = to_byte_offset(text, old_value.source().begin);
    return text.replace(start, to_byte_offset(text, old_value.source().end) - start, value);
  }
  const char* line_end = text.contains("\r\n") ? "\r\n" : "\n";
  if (!strip_bom(text).empty() && !text.ends_with('\n')) text += line_end;
  return text + key + " = " + value + line_end;
}

}  // namespace

RaceOptions RoomDefaults::to_race_options() const {
  return change_board_size({.mode = kRaceModes[mode].kind,
                            .rules = kRuleSets[rules].kind,
                            .goal = goal,
                            .minutes = minutes,
                            .hide_boards = hide_boards},
                           size);
}

pb::RoomSettings RoomDefaults::to_room_settings() const {
  pb::RoomSettings out;
  out.set_is_private(is_private);
  out.set_chat_off(!chat);
  out.set_series(series);
  return out;
}

void RoomDefaults::update_from(const RaceOptions& options) {
  mode = std::ranges::find(kRaceModes, options.mode, &ModeInfo::kind) - kRaceModes.begin();
  rules = static_cast<size_t>(options.rules);
  size = options.size;
  goal = options.goal;
  minutes = options.minutes;
  hide_boards = options.hide_boards;
}

void RoomDefaults::update_from(const pb::RoomSettings& settings) {
  is_private = settings.is_private();
  chat = !settings.chat_off();
  if (std::ranges::contains(kSeriesLengths, settings.series()))
    series = static_cast<int>(settings.series());
}

LoadedSettings read_settings(const std::filesystem::path& file) {
  return load_document(file).loaded;
}

Status save_changes(const std::filesystem::path& file, const Settings& before,
                    const Settings& after) {
  Document document = load_document(file);
  if (const auto& validation_error = document.loaded.validation_error)
    return Failure{*validation_error};
  for (const SettingField& field : get_setting_fields()) {
    const std::string value = field.write(after);
    if (value == field.write(before)) continue;
    document = parse_document(file, replace_value(document, field.key, value));
  }
  if (const auto& validation_error = document.loaded.validation_error)
    return Failure{*validation_error};
  // If `file` is a symlink, write to its target instead of replacing the link.
  std::error_code path_error;
  const std::filesystem::path target = std::filesystem::canonical(file, path_error);
  return write_atomically(path_error ? file : target, document.text, IfExists::Replace);
}

}  // namespace race2048::client
