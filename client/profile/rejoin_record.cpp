#include "client/profile/rejoin_record.h"

#include <format>
#include <sstream>
#include <tuple>

#include "shared/base/bytes.h"
#include "shared/os/files.h"

namespace race2048::client {
namespace {

namespace fs = std::filesystem;

constexpr const char* kRejoinFileName = "last-room";
constexpr std::chrono::minutes kRejoinRecordLifetime{30};

}  // namespace

void write_rejoin_record(const fs::path& profile_directory, const RejoinRecord& record) {
  const std::string location = record.server    ? "at " + format_address(*record.server)
                               : record.hosting ? "hosting"
                                                : "alone";
  std::ignore = write_atomically(profile_directory / kRejoinFileName,
                                 std::format("{} {}\n", to_hex(record.server_id), location),
                                 IfExists::Replace);
}

void remove_rejoin_record(const fs::path& profile_directory) {
  std::error_code ignored;
  fs::remove(profile_directory / kRejoinFileName, ignored);
}

std::optional<RejoinRecord> read_rejoin_record(const fs::path& profile_directory) {
  const auto text = read_small_file(profile_directory / kRejoinFileName);
  std::error_code ignored;
  if (!text ||
      fs::last_write_time(profile_directory / kRejoinFileName, ignored) + kRejoinRecordLifetime <
          fs::file_time_type::clock::now())
    return std::nullopt;
  std::string id;
  std::string kind;
  std::string location;
  std::istringstream(*text) >> id >> kind >> location;
  if (kind != "at") return RejoinRecord{from_hex(id), std::nullopt, kind == "hosting"};
  const auto address = parse_address(location);
  return address ? std::optional(RejoinRecord{from_hex(id), *address}) : std::nullopt;
}

}  // namespace race2048::client
