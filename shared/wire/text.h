// Unicode text from users and peers.
#pragma once

#include <string>
#include <string_view>

namespace race2048 {

// A byte that is not UTF-8 reads as U+FFFD.
std::u32string to_code_points(std::string_view text);
std::string to_utf8(std::u32string_view code_points);

// Windows editors put a byte order mark in front of UTF-8.
std::string_view strip_bom(std::string_view text);

// False for control characters, line and paragraph separators, bidi controls and U+FFFD.
bool is_printable(char32_t code_point);
bool is_printable(std::string_view text);

// Returns the first `max_length` printable code points of `text`.
std::string get_printable_prefix(std::string_view text, size_t max_length);

// In terminal columns.
size_t get_display_width(std::string_view text);

}  // namespace race2048
