#include "client/profile/settings_store.h"

#include <utility>

namespace race2048::client {

SettingsStore::SettingsStore(const Profile& profile, std::string locale_directory)
    : file_(profile.get_settings_file()),
      locale_directory_(std::move(locale_directory)),
      settings_(read_settings(file_).settings),
      saved_(settings_) {
  apply_language();
  // Read again, so that a validation error is in the language just applied.
  if (const auto validation_error = read_settings(file_).validation_error)
    report_error(*validation_error);
}

void SettingsStore::update(const std::function<void(Settings&)>& edit) {
  const size_t language = settings_.language;
  edit(settings_);
  if (settings_.language != language) apply_language();
  if (settings_ == saved_) return;
  if (const Status saved = save_changes(file_, saved_, settings_)) {
    saved_ = settings_;
    last_error_.clear();
  } else {
    report_error(saved.error().message);
  }
}

void SettingsStore::apply_language() const {
  set_language(kLanguages[settings_.language].code, locale_directory_);
}

void SettingsStore::report_error(const std::string& error) {
  if (std::exchange(last_error_, error) != error) error_ = error;
}

}  // namespace race2048::client
