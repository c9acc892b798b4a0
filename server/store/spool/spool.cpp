#include "server/store/spool/spool.h"

#include <boost/crc.hpp>
#include <boost/endian/arithmetic.hpp>

#include <format>
#include <fstream>

#include "server/store/spool/batch_codec.h"
#include "shared/base/bytes.h"
#include "shared/os/files.h"
#include "shared/os/log.h"

namespace race2048::server {
namespace {

// Precedes a pb::SpooledBatch. All zero if there is none.
struct SpoolHeader {
  boost::endian::little_uint32_t size = 0;
  boost::endian::little_uint32_t checksum = 0;
};

std::string encode_spool_contents(std::string_view payload) {
  boost::crc_32_type crc;
  crc.process_bytes(payload.data(), payload.size());
  const SpoolHeader header{static_cast<uint32_t>(payload.size()), crc.checksum()};
  return std::string(reinterpret_cast<const char*>(&header), sizeof header).append(payload);
}

// Returns std::nullopt if `path` cannot be opened.
std::optional<size_t> read_payload_size(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) return std::nullopt;
  SpoolHeader header;
  file.read(reinterpret_cast<char*>(&header), sizeof header);
  return header.size.value();
}

}  // namespace

bool has_spooled_batch(const std::filesystem::path& path) {
  std::error_code ignored_error;
  // An unreadable file may hold one.
  return std::filesystem::exists(path, ignored_error) && read_payload_size(path) != size_t{0};
}

Spool::Spool(std::filesystem::path path, std::string server_id, std::function<Status()> renew_lock)
    : path_(std::move(path)),
      server_id_(std::move(server_id)),
      renew_lock_(std::move(renew_lock)) {}

void Spool::reserve_space() const {
  std::error_code error;
  uintmax_t size = std::filesystem::file_size(path_, error);
  if (error) size = 0;
  if (size >= kSpoolReservedBytes) return;
  const std::filesystem::space_info disk = std::filesystem::space(path_.parent_path(), error);
  const auto target_size =
      std::min<uintmax_t>({kSpoolReservedBytes, disk.capacity / 16, (size + disk.available) / 4});
  if (!error && target_size > size && renew_lock_())
    std::ignore = reserve_file_space(path_, target_size);
}

Result<std::shared_ptr<const RaceBatch>> Spool::read_batch() {
  auto batch = read_file();
  const std::filesystem::path deferred_path = get_deferred_path(server_id_);
  if (!batch || *batch != nullptr || !has_spooled_batch(deferred_path)) return batch;
  return commit_file(deferred_path, path_, IfExists::Replace).and_then([&](bool /*is_renamed*/) {
    return read_file();
  });
}

std::filesystem::path Spool::get_deferred_path(std::string_view server_id) const {
  return std::format("{}.{}", path_.string(), to_hex(server_id));
}

Result<std::shared_ptr<const RaceBatch>> Spool::read_file() {
  if (!has_spooled_batch(path_)) return nullptr;
  const auto contents = read_small_file(path_, INT32_MAX);
  if (!contents) return Failure{contents.error()};
  const auto return_null = [](auto... /*result*/) { return std::shared_ptr<const RaceBatch>(); };
  const std::string payload = contents->substr(std::min(sizeof(SpoolHeader), contents->size()),
                                               read_payload_size(path_).value_or(0));
  pb::SpooledBatch message;
  const bool is_intact =
      contents->starts_with(encode_spool_contents(payload)) && message.ParseFromString(payload);
  auto batch = is_intact ? decode_batch(message) : std::nullopt;
  if (!batch) return set_aside("it is damaged").transform(return_null);
  if (message.server_id() != server_id_) {
    return commit_file(path_, get_deferred_path(message.server_id()), IfExists::Replace)
        .transform(return_null);
  }
  holds_batch_ = true;
  return std::make_shared<const RaceBatch>(*std::move(batch));
}

Status Spool::write_batch(const RaceBatch& batch) {
  if (Status locked = renew_lock_(); !locked) return locked;
  pb::SpooledBatch message = encode_batch(batch);
  message.set_server_id(server_id_);
  holds_batch_ = true;
  return overwrite_file(path_, encode_spool_contents(message.SerializeAsString()));
}

Status Spool::clear() {
  if (!holds_batch_) return {};
  Status cleared = overwrite_file(path_, encode_spool_contents(""));
  holds_batch_ = !cleared;
  return cleared;
}

Status Spool::set_aside(std::string_view reason) {
  for (int number = 1;; ++number) {
    const std::string new_path = std::format("{}.rejected-{}", path_.string(), number);
    const Result<bool> is_renamed = commit_file(path_, new_path, IfExists::Keep);
    if (!is_renamed) return Failure{is_renamed.error()};
    if (!*is_renamed) continue;
    log_warning(std::format("The results in {} cannot be stored: {}. The file is now {}.",
                            path_.string(), reason, new_path));
    holds_batch_ = false;
    return {};
  }
}

}  // namespace race2048::server
