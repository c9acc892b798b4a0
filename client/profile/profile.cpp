#include "client/profile/profile.h"

#include <format>

#include "client/net/key_file.h"
#include "shared/os/files.h"
#include "shared/os/process.h"
#include "shared/wire/limits.h"
#include "shared/wire/text.h"

namespace race2048::client {
namespace {

constexpr int kMaxProfiles = 64;

}  // namespace

std::string Profile::get_suggested_name() const {
  const std::string suffix = number > 1 ? std::format(" {}", number) : "";
  const std::string login =
      get_printable_prefix(get_user_name(), limits::kMaxPlayerNameLength - suffix.size());
  return (login.empty() ? "Player" : login) + suffix;
}

Result<bool> Profile::try_acquire() {
  auto new_lock = FileLock::try_lock(directory / "profile.lock");
  if (!new_lock) return Failure{new_lock.error()};
  if (!*new_lock) return false;
  const auto loaded_identity = load_identity(directory / "identity.key");
  if (!loaded_identity) return Failure{loaded_identity.error()};
  lock = std::move(*new_lock);
  identity = *loaded_identity;
  return true;
}

Result<Profile> open_unlocked_profile(const std::filesystem::path& data_dir) {
  return ensure_directory(data_dir).transform([&] { return Profile{data_dir}; });
}

Result<Profile> open_free_profile(const std::filesystem::path& data_dir) {
  for (int number = 1; number <= kMaxProfiles; ++number) {
    Profile profile{number == 1 ? data_dir : data_dir / std::format("profile-{}", number), number};
    const auto acquired =
        ensure_directory(profile.directory).and_then([&] { return profile.try_acquire(); });
    if (!acquired) return Failure{acquired.error()};
    if (*acquired) return profile;
  }
  return Failure{std::format("{} windows are open already.", kMaxProfiles)};
}

}  // namespace race2048::client
