#include "server/program/settings.h"

#include <toml++/toml.h>

#include <algorithm>
#include <format>
#include <map>
#include <ranges>

#include "server/store/engine/postgres/url.h"
#include "shared/base/join.h"
#include "shared/base/overloaded.h"
#include "shared/wire/invite.h"
#include "shared/wire/names.h"
#include "shared/wire/text.h"

namespace race2048::server {
namespace {

Status check_server_name(const std::string& name) {
  const auto clean = normalise_name(name, limits::kMaxServerNameLength);
  return clean ? Status() : Failure{clean.error()};
}

Status check_base_url(const std::string& url) {
  const auto base_url = parse_base_url(url);
  return base_url ? Status() : Failure{base_url.error()};
}

Status check_database_url(const std::string& url) {
  const auto parsed = parse_postgres_url(url);
  return parsed ? Status() : Failure{parsed.error()};
}

Status assign_setting(const Setting& setting, const toml::node& node,
                      const std::filesystem::path& config_directory) {
  const Failure not_string_error{"This must be text in quotes."};
  const std::string text = node.value_or(std::string());
  return std::visit(
      Overloaded{
          [&](const Setting::Text& target) {
            *target.value = text;
            return node.is_string() ? target.check(text) : not_string_error;
          },
          [&](const Setting::Number& target) -> Status {
            *target.value = node.is_integer() ? node.value_or(-1) : -1;
            if (*target.value >= target.min_value && *target.value <= target.max_value) return {};
            return Failure{std::format("This must be a whole number from {} to {}, without quotes.",
                                       target.min_value, target.max_value)};
          },
          [&](bool* target) {
            *target = node.value_or(false);
            return node.is_boolean() ? Status()
                                     : Failure{"This must be true or false, without quotes."};
          },
          [&](std::filesystem::path* target) {
            *target = config_directory / text;
            if (text.starts_with('~'))
              return Status(Failure{"Only a shell knows ~. Write the whole path."});
            return text.empty() ? not_string_error : Status();
          }},
      setting.target);
}

// The text of a line that TOML cannot read, up to its equals sign or where a password may begin.
std::string get_key_on_line(std::string_view text, size_t line) {
  for (; line > 1; --line) text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  text = strip_bom(text.substr(0, text.find_first_of("=: \t\n", text.find_first_not_of(" \t"))));
  const auto key = normalise_name(text, 60);
  return key ? *key : "?";
}

}  // namespace

std::vector<Setting> declare_settings(ServerSettings& settings) {
  constexpr int kMaxLimitValue = 100000000;
  ServerConfig& config = settings.config;
  return {
      {"name", "The name that players see (default: this machine's)",
       Setting::Text{&config.name, check_server_name}},
      {"data_dir", "Where race2048.db is kept", &config.data_dir},
      {"database", "A postgresql:// URL, to share players and leaderboards with other servers",
       Setting::Text{&settings.database, check_database_url}},
      {"bind", "The IP address to listen on; :: adds IPv6",
       Setting::Text{&settings.bind, check_ip_address}},
      {"port", "The TCP port; 0 picks a free one", Setting::Number{&settings.port, 0, UINT16_MAX}},
      {"web_port", "The port for browsers; if it is taken, another is used",
       Setting::Number{&settings.web_port, 0, UINT16_MAX}},
      {"web", "Serve browsers and the HTTP API (default: yes)", &settings.web},
      {"public_url", "The link to give guests, if they cannot use this machine's own address",
       Setting::Text{&config.public_url, check_base_url}},
      {"trusted_proxy", "The IP address of a reverse proxy, whose X-Forwarded-For is believed",
       Setting::Text{&config.trusted_proxy, check_ip_address}},
      {"discovery", "Answer searches on the LAN (default: yes)", &settings.discovery},
      {"max_connections_per_address", "Connections accepted from one IP address",
       Setting::Number{&config.max_connections_per_address, 1, kMaxLimitValue}},
      {"max_moves_per_second",
       "The highest move rate of any game; only no-limits rooms go above 60",
       Setting::Number{&config.max_moves_per_second, 1, kMaxLimitValue}},
  };
}

Status read_config(std::string_view text, const std::filesystem::path& file,
                   ServerSettings& settings, const std::set<std::string>& overridden_keys) {
  const auto make_failure = [&](size_t line, std::string_view key, std::string_view reason) {
    const std::string message =
        std::format("{}, line {}, {}: {}", file.string(), line, key, reason);
    return Failure{get_printable_prefix(message, message.size())};
  };
  if (text.contains('\0')) {
    return Failure{std::format("{} is not UTF-8 text. Save it as UTF-8.", file.string())};
  }
  toml::table table;
  try {
    table = toml::parse(text);
  } catch (const toml::parse_error& error) {
    const size_t line = error.source().begin.line;
    return make_failure(line, get_key_on_line(text, line), error.description());
  }

  std::map<size_t, toml::key> keys_by_line;
  for (const auto& [key, value] : table) keys_by_line.emplace(key.source().begin.line, key);
  // An overridden value is still validated, so that removing the flag cannot expose an error.
  ServerSettings unused;
  std::set<std::string> seen;
  for (const auto& [line, key] : keys_by_line) {
    std::string name = make_name_key(key.str());
    std::ranges::replace(name, '-', '_');
    const std::vector<Setting> declared_settings =
        declare_settings(overridden_keys.contains(name) ? unused : settings);
    const auto setting = std::ranges::find(declared_settings, name, &Setting::key);
    if (setting == declared_settings.end()) {
      return make_failure(
          line, key.str(),
          std::format(
              "There is no such setting. There are {}.",
              join_strings(declared_settings | std::views::transform(&Setting::key), ", ")));
    }
    if (!seen.insert(name).second) return make_failure(line, key.str(), "This is set twice.");
    if (const Status set = assign_setting(*setting, *table.get(key.str()), file.parent_path());
        !set) {
      return make_failure(line, key.str(), set.error().message);
    }
  }
  return {};
}

}  // namespace race2048::server
