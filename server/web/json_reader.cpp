#include <google/protobuf/util/json_util.h>

#include <charconv>

#include "server/web/json.h"
#include "shared/wire/text.h"

namespace race2048::server {
namespace {

// Fast path for a move as JSON.stringify writes it. Protobuf's parser would account for a third of
// the move's total cost.
bool parse_move_fast_path(std::string_view text, pb::ClientMessage& message) {
  const auto consume_prefix = [&](std::string_view prefix) {
    const bool found = text.starts_with(prefix);
    if (found) text.remove_prefix(prefix.size());
    return found;
  };
  if (!consume_prefix(R"({"move":{)")) return false;
  pb::Move& move = *message.mutable_move();
  move.Clear();
  const auto parse_number = [&](std::string_view key, void (pb::Move::*set)(uint32_t)) {
    if (!text.starts_with(key)) return false;
    uint32_t value = 0;
    const auto [end, error] = std::from_chars(text.begin() + key.size(), text.end(), value);
    if (error != std::errc()) return false;
    (move.*set)(value);
    text = {end, text.end()};
    return true;
  };
  const auto parse_direction_field = [&] {
    pb::Direction value{};
    const bool is_valid = consume_prefix(R"("direction":")") &&
                          pb::Direction_Parse(std::string(text.substr(0, text.find('"'))), &value);
    move.set_direction(value);
    return is_valid && consume_prefix(pb::Direction_Name(value)) && consume_prefix("\"");
  };
  while (parse_number(R"("race":)", &pb::Move::set_race) ||
         parse_number(R"("attempt":)", &pb::Move::set_attempt) ||
         parse_number(R"("sequence":)", &pb::Move::set_sequence) || parse_direction_field()) {
    if (!consume_prefix(",")) return text == "}}";
  }
  return false;
}

}  // namespace

Status read_json(std::string_view text, pb::ClientMessage& message) {
  if (parse_move_fast_path(text, message)) return {};
  const auto read =
      google::protobuf::util::JsonStringToMessage({text.data(), text.size()}, &message);
  if (read.ok()) return {};
  const std::string reason(read.message());
  return Failure{get_printable_prefix(reason.substr(0, reason.find('\n')), 150)};
}

}  // namespace race2048::server
