// The dedicated server's settings. Each is declared once, for the command line and the TOML file.
#pragma once

#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "server/server.h"

namespace race2048::server {

inline constexpr const char* kProgram = "race2048-server";

struct ServerSettings {
  ServerConfig config;
  std::string database;  // A PostgreSQL URL, if it is not to be SQLite.
  std::string bind = "0.0.0.0";
  int port = kDefaultPort;
  int web_port = kDefaultWebPort;
  bool web = true;
  bool discovery = true;
};

struct Setting {
  struct Text {
    std::string* value;
    std::function<Status(const std::string&)> check;
  };
  struct Number {
    int* value;
    int min_value;
    int max_value;
  };

  std::string key;  // The flag has dashes for its underscores.
  const char* help;
  std::variant<Text, Number, bool*, std::filesystem::path*> target;
};

std::vector<Setting> declare_settings(ServerSettings& settings);

// Applies the TOML `text` to `settings`, except for `overridden_keys`. An error names the line and
// the key.
Status read_config(std::string_view text, const std::filesystem::path& file,
                   ServerSettings& settings, const std::set<std::string>& overridden_keys = {});

}  // namespace race2048::server
