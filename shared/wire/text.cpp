#include "shared/wire/text.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>

namespace race2048 {
namespace {

constexpr char32_t kReplacementCharacter = 0xFFFD;

bool is_bidi_control(char32_t code_point) {
  return (code_point >= 0x202A && code_point <= 0x202E) ||
         (code_point >= 0x2066 && code_point <= 0x2069);
}

}  // namespace

std::u32string to_code_points(std::string_view text) {
  std::u32string code_points;
  while (!text.empty()) {
    utf8proc_int32_t code_point = 0;
    const auto byte_count = utf8proc_iterate(reinterpret_cast<const uint8_t*>(text.data()),
                                             std::ssize(text), &code_point);
    code_points += byte_count > 0 ? static_cast<char32_t>(code_point) : kReplacementCharacter;
    text.remove_prefix(byte_count > 0 ? byte_count : 1);
  }
  return code_points;
}

std::string to_utf8(std::u32string_view code_points) {
  std::string text;
  for (const char32_t code_point : code_points) {
    std::array<uint8_t, 4> bytes{};
    const auto byte_count = utf8proc_encode_char(static_cast<int32_t>(code_point), bytes.data());
    text.append(bytes.begin(), bytes.begin() + byte_count);
  }
  return text;
}

std::string_view strip_bom(std::string_view text) {
  constexpr std::string_view kBom = "\xEF\xBB\xBF";
  return text.starts_with(kBom) ? text.substr(kBom.size()) : text;
}

bool is_printable(char32_t code_point) {
  const auto category = utf8proc_category(static_cast<int32_t>(code_point));
  return category != UTF8PROC_CATEGORY_CC && category != UTF8PROC_CATEGORY_ZL &&
         category != UTF8PROC_CATEGORY_ZP && !is_bidi_control(code_point) &&
         code_point != kReplacementCharacter;
}

bool is_printable(std::string_view text) {
  return std::ranges::all_of(to_code_points(text), [](char32_t c) { return is_printable(c); });
}

std::string get_printable_prefix(std::string_view text, size_t max_length) {
  std::u32string code_points = to_code_points(text);
  std::erase_if(code_points, [](char32_t c) { return !is_printable(c); });
  return to_utf8(code_points.substr(0, max_length));
}

size_t get_display_width(std::string_view text) {
  size_t width = 0;
  for (const char32_t code_point : to_code_points(text)) {
    width += utf8proc_charwidth(static_cast<int32_t>(code_point));
  }
  return width;
}

}  // namespace race2048
