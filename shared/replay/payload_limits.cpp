#include "shared/replay/payload_limits.h"

#include <google/protobuf/io/coded_stream.h>

#include <algorithm>
#include <array>
#include <optional>

#include "proto/record.pb.h"
#include "shared/base/translate.h"
#include "shared/replay/limits.h"

namespace race2048 {
namespace {

// The wire types of proto3.
enum class WireType : uint8_t { Varint = 0, Fixed64 = 1, LengthDelimited = 2, Fixed32 = 5 };

struct WireField {
  uint32_t number = 0;
  WireType type = WireType::Varint;
  std::string_view value;  // Without the tag and any length prefix.
  size_t encoded_size = 0;
};

// Removes the first field from `message`. Returns nullopt if it is malformed.
std::optional<WireField> consume_field(std::string_view& message) {
  google::protobuf::io::CodedInputStream input(reinterpret_cast<const uint8_t*>(message.data()),
                                               static_cast<int>(message.size()));
  const uint32_t tag = input.ReadTag();
  const auto type = static_cast<WireType>(tag & 7);
  int value_size = 0;
  if (type == WireType::LengthDelimited && !input.ReadVarintSizeAsInt(&value_size))
    return std::nullopt;
  const int value_offset = input.CurrentPosition();
  uint64_t varint = 0;
  const bool has_value = (type == WireType::Varint && input.ReadVarint64(&varint)) ||
                         (type == WireType::Fixed64 && input.Skip(8)) ||
                         (type == WireType::Fixed32 && input.Skip(4)) ||
                         (type == WireType::LengthDelimited && input.Skip(value_size));
  if (tag == 0 || !has_value) return std::nullopt;
  const auto encoded_size = static_cast<size_t>(input.CurrentPosition());
  const WireField field{tag >> 3, type, message.substr(0, encoded_size).substr(value_offset),
                        encoded_size};
  message.remove_prefix(encoded_size);
  return field;
}

class PayloadScanner {
 public:
  Status scan_replay(std::string_view replay) {
    return scan_fields(replay, [this](const WireField& field) {
      if (field.number != pb::Replay::kLogFieldNumber || field.type != WireType::LengthDelimited)
        return add_metadata_bytes(field.encoded_size);
      return add_metadata_bytes(field.encoded_size - field.value.size()).and_then([&] {
        return scan_log(field.value);
      });
    });
  }

 private:
  static Status scan_fields(std::string_view message, const auto& scan_field) {
    while (!message.empty()) {
      const auto field = consume_field(message);
      if (!field) return Failure{tr("That replay has been cut short or altered.")};
      if (Status status = scan_field(*field); !status) return status;
    }
    return {};
  }

  Status scan_log(std::string_view log) {
    return scan_fields(log, [this](const WireField& field) -> Status {
      // A column may be packed or not, and split over any number of fields.
      const bool is_column =
          field.number < column_sizes_.size() && field.number > 0 && !field.value.empty() &&
          (field.type == WireType::Varint || field.type == WireType::LengthDelimited);
      if (!is_column) return add_metadata_bytes(field.encoded_size);
      const auto is_last_varint_byte = [](unsigned char byte) { return byte < 0x80; };
      column_sizes_[field.number] += std::ranges::count_if(field.value, is_last_varint_byte);
      if (column_sizes_[field.number] <= limits::kMaxReplayEvents) return {};
      return Failure{tr("That replay exceeds the limit of {} events.", limits::kMaxReplayEvents)};
    });
  }

  Status add_metadata_bytes(size_t byte_count) {
    metadata_bytes_ += byte_count;
    if (metadata_bytes_ <= limits::kMaxReplayMetadataBytes) return {};
    return Failure{
        tr("That replay exceeds the limit of {} KB for racers, standings and other data.",
           limits::kMaxReplayMetadataBytes >> 10)};
  }

  // By field number: delay_ms, seat, action and target.
  std::array<size_t, pb::EventLog::kTargetFieldNumber + 1> column_sizes_{};
  size_t metadata_bytes_ = 0;
};

}  // namespace

Status check_payload_limits(std::string_view payload) {
  return PayloadScanner().scan_replay(payload);
}

}  // namespace race2048
