// The file that keeps one batch across a stop, when the database cannot be written. Its space is
// reserved in advance, so writing it succeeds on a full disk.
#pragma once

#include <filesystem>
#include <functional>

#include "server/store/records.h"
#include "shared/base/result.h"

namespace race2048::server {

inline constexpr const char* kSpoolFile = "pending-writes";
inline constexpr size_t kSpoolReservedBytes = size_t{8} << 20;

bool has_spooled_batch(const std::filesystem::path& path);

class Spool {
 public:
  // `renew_lock` is called before the file grows or gets a batch, which its failure prevents.
  Spool(std::filesystem::path path, std::string server_id, std::function<Status()> renew_lock);

  // Best effort. Reserves less than kSpoolReservedBytes on a small or nearly full disk. May be
  // called concurrently with the other methods.
  void reserve_space() const;

  // Null if there is no usable batch. Another database's batch is moved to a file named by its
  // server id, and is read when the data directory is next used with that database.
  Result<std::shared_ptr<const RaceBatch>> read_batch();
  // Replaces the batch in the file.
  Status write_batch(const RaceBatch& batch);
  // Call once the batch is committed, before any newer one: a second replay would undo that.
  Status clear();
  // Renames a file whose batch cannot be used, and logs `reason`.
  Status set_aside(std::string_view reason);

 private:
  Result<std::shared_ptr<const RaceBatch>> read_file();
  std::filesystem::path get_deferred_path(std::string_view server_id) const;

  std::filesystem::path path_;
  std::string server_id_;
  std::function<Status()> renew_lock_;
  bool holds_batch_ = false;
};

}  // namespace race2048::server
