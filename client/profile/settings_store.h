// The current settings. Applies and saves each change, and records save errors.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "client/profile/profile.h"
#include "client/profile/settings.h"

namespace race2048::client {

class SettingsStore {
 public:
  SettingsStore(const Profile& profile, std::string locale_directory);

  const Settings& get_settings() const { return settings_; }
  // Applies at once, even if it cannot be saved.
  void update(const std::function<void(Settings&)>& edit);

  // A read or write error, until clear_error(). A repeated error is reported only once.
  const std::optional<std::string>& get_error() const { return error_; }
  void clear_error() { error_.reset(); }

 private:
  void apply_language() const;
  void report_error(const std::string& error);

  std::filesystem::path file_;
  std::string locale_directory_;
  Settings settings_;
  Settings saved_;
  std::optional<std::string> error_;
  std::string last_error_;
};

}  // namespace race2048::client
