#include "client/net/key_file.h"

#include <format>

#include "shared/os/files.h"
#include "shared/os/process.h"
#include "shared/wire/text.h"

namespace race2048::client {

Result<Identity> load_identity(const std::filesystem::path& file) {
  if (const Status created = ensure_directory(file.parent_path()); !created)
    return Failure{created.error()};
  if (std::error_code ignored; !std::filesystem::exists(file, ignored)) {
    KeySeed new_seed;
    fill_random_bytes(new_seed);
    // If two programs start together, both read back the key of whichever was first.
    const Status written =
        write_atomically(file, to_hex(to_string(new_seed)) + "\n", IfExists::Keep);
    if (!written) return Failure{written.error()};
  }
  const auto text = read_small_file(file);
  if (!text) return Failure{text.error()};
  if (const auto seed = to_bytes<KeySeed>(from_hex(strip_bom(*text)))) return Identity(*seed);
  return Failure{std::format("{} is damaged. Restore it, or delete it to start as a new player.",
                             file.string())};
}

}  // namespace race2048::client
