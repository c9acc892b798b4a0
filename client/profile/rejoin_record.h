// Records the server on which the player is in a room, to rejoin it after a crash.
#pragma once

#include <filesystem>
#include <optional>

#include "shared/wire/address.h"

namespace race2048::client {

struct RejoinRecord {
  std::string server_id;
  std::optional<Address> server;  // nullopt for this profile's local server.
  bool hosting = false;           // The local server was listening on the LAN.
};

// Both ignore errors: without a record, the player selects the room on the home screen.
void write_rejoin_record(const std::filesystem::path& profile_directory,
                         const RejoinRecord& record);
void remove_rejoin_record(const std::filesystem::path& profile_directory);

// Returns nullopt if the record is missing, invalid or expired.
std::optional<RejoinRecord> read_rejoin_record(const std::filesystem::path& profile_directory);

}  // namespace race2048::client
