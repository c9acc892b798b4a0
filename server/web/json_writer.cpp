#include <google/protobuf/io/coded_stream.h>
#include <sodium.h>

#include <array>
#include <cassert>
#include <charconv>
#include <format>

#include "server/web/json.h"

namespace race2048::server {
namespace {

using google::protobuf::FieldDescriptor;
using Input = google::protobuf::io::CodedInputStream;

uint64_t read_varint_field(Input& input) {
  uint64_t number = 0;
  input.ReadVarint64(&number);
  return number;
}

template <class Number>
void append_number(Number number, std::string& out) {
  std::array<char, 20> digits;  // Enough for any 64-bit integer.
  out.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
}

void append_escaped_text(std::string_view text, std::string& out) {
  for (const char c : text) {
    if (c == '"' || c == '\\') out += '\\';
    static_cast<unsigned char>(c) < ' ' ? out += std::format("\\u{:04x}", c) : out += c;
  }
}

void append_base64(std::string_view bytes, std::string& out) {
  const size_t start = out.size();
  const size_t encoded_size =
      sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL);
  out.resize(start + encoded_size);
  sodium_bin2base64(&out[start], encoded_size, reinterpret_cast<const uint8_t*>(bytes.data()),
                    bytes.size(), sodium_base64_VARIANT_ORIGINAL);
  out.pop_back();
}

void append_varint(const FieldDescriptor& field, uint64_t value, std::string& out) {
  switch (field.type()) {
    case FieldDescriptor::TYPE_BOOL:
      out += value != 0 ? "true" : "false";
      return;
    case FieldDescriptor::TYPE_UINT32:
      return append_number(value, out);
    case FieldDescriptor::TYPE_SINT32:
      return append_number(static_cast<int64_t>((value >> 1) ^ -(value & 1)), out);
    default:
      break;
  }
  const bool is_enum = field.type() == FieldDescriptor::TYPE_ENUM;
  const auto* enum_value =
      is_enum ? field.enum_type()->FindValueByNumber(static_cast<int>(value)) : nullptr;
  if (is_enum && enum_value == nullptr) return append_number(static_cast<int>(value), out);
  out += '"';
  if (enum_value != nullptr) {
    out += enum_value->name();
  } else if (field.type() == FieldDescriptor::TYPE_INT64) {
    append_number(static_cast<int64_t>(value), out);
  } else {
    assert(field.type() == FieldDescriptor::TYPE_UINT64);
    append_number(value, out);
  }
  out += '"';
}

void append_delimited(const FieldDescriptor& field, std::string_view bytes, std::string& out) {
  if (field.type() == FieldDescriptor::TYPE_MESSAGE)
    return append_json(*field.message_type(), bytes, out);
  if (field.is_packed()) {
    Input input(reinterpret_cast<const uint8_t*>(bytes.data()), static_cast<int>(bytes.size()));
    for (bool first = true; !input.ExpectAtEnd(); first = false) {
      if (!first) out += ',';
      append_varint(field, read_varint_field(input), out);
    }
    return;
  }
  out += '"';
  field.type() == FieldDescriptor::TYPE_STRING ? append_escaped_text(bytes, out)
                                               : append_base64(bytes, out);
  out += '"';
}

}  // namespace

void append_json(const google::protobuf::Descriptor& type, std::string_view payload,
                 std::string& out) {
  Input input(reinterpret_cast<const uint8_t*>(payload.data()), static_cast<int>(payload.size()));
  const FieldDescriptor* current_field = nullptr;
  const auto close_field = [&] {
    if (current_field != nullptr && current_field->is_repeated()) out += ']';
  };
  out += '{';
  while (const uint32_t tag = input.ReadTag()) {
    const uint64_t number = read_varint_field(input);
    const bool delimited = (tag & 7) == 2;
    const std::string_view bytes = payload.substr(input.CurrentPosition(), delimited ? number : 0);
    input.Skip(static_cast<int>(bytes.size()));

    const FieldDescriptor* field = type.FindFieldByNumber(static_cast<int>(tag >> 3));
    if (field == nullptr) continue;
    if (field != current_field) close_field();
    if (current_field != nullptr) out += ',';
    if (field != current_field)
      out.append(1, '"').append(field->json_name()).append(field->is_repeated() ? "\":[" : "\":");
    current_field = field;
    delimited ? append_delimited(*field, bytes, out) : append_varint(*field, number, out);
  }
  close_field();
  out += '}';
}

}  // namespace race2048::server
