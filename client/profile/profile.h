// A player's directory: key, settings and the embedded server's data. Locked by one window at a
// time.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "shared/os/file_lock.h"
#include "shared/wire/identity.h"

namespace race2048::client {

struct Profile {
  std::filesystem::path directory;
  int number = 1;
  std::optional<FileLock> lock;
  Identity identity{KeySeed{}};  // The player's key only while `lock` is held.

  // Locks the directory and loads its key. Returns false if another window holds the lock.
  Result<bool> try_acquire();
  std::filesystem::path get_settings_file() const { return directory / "settings.toml"; }
  // The login name, followed by `number` if that is greater than 1.
  std::string get_suggested_name() const;
};

// The first profile is `data_dir` itself. Further windows get profile-2, profile-3 and so on in it.
Result<Profile> open_free_profile(const std::filesystem::path& data_dir);

// The first profile, not yet acquired, for a window that needs only its settings.
Result<Profile> open_unlocked_profile(const std::filesystem::path& data_dir);

}  // namespace race2048::client
