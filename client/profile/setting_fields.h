// Each setting's key in the file, and how its value is read and written.
#pragma once

#include <toml++/toml.h>

#include <functional>
#include <string>
#include <vector>

#include "client/profile/settings.h"

namespace race2048::client {

struct SettingField {
  std::string key;
  std::function<Status(const toml::node& value, Settings& settings)> read;
  std::function<std::string(const Settings& settings)> write;  // As TOML.
};

const std::vector<SettingField>& get_setting_fields();

}  // namespace race2048::client
