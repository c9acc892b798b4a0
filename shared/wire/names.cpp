#include "shared/wire/names.h"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "shared/base/translate.h"
#include "shared/wire/limits.h"
#include "shared/wire/text.h"

namespace race2048 {
namespace {

// Empty if `text` is not UTF-8.
std::string normalise_unicode(std::string_view text, int options) {
  uint8_t* mapped = nullptr;
  const auto size =
      utf8proc_map(reinterpret_cast<const uint8_t*>(text.data()), std::ssize(text), &mapped,
                   static_cast<utf8proc_option_t>(options | UTF8PROC_STABLE | UTF8PROC_COMPOSE));
  const std::unique_ptr<uint8_t, void (*)(void*)> owner(mapped, std::free);
  return size > 0 ? std::string(mapped, mapped + size) : std::string();
}

bool is_space(char32_t code_point) {
  constexpr std::u32string_view kExtraWhitespace = U"\t\r\n\uFEFF";
  return kExtraWhitespace.contains(code_point) ||
         utf8proc_category(static_cast<int32_t>(code_point)) == UTF8PROC_CATEGORY_ZS;
}

std::string collapse_whitespace(std::string_view text) {
  std::u32string collapsed;
  for (const char32_t code_point : to_code_points(text)) {
    if (!is_space(code_point)) {
      collapsed += code_point;
    } else if (!collapsed.empty() && collapsed.back() != U' ') {
      collapsed += U' ';
    }
  }
  if (collapsed.ends_with(U' ')) collapsed.pop_back();
  return to_utf8(collapsed);
}

bool is_invisible(char32_t code_point) { return make_name_key(to_utf8({&code_point, 1})).empty(); }

// A lower bound on the length of `text` in NFC, where one character absorbs at most three marks.
size_t count_uncomposable_marks(std::string_view text) {
  size_t mark_count = 0;
  size_t run_length = 0;
  for (const char32_t code_point : to_code_points(text)) {
    const auto category = utf8proc_category(static_cast<int32_t>(code_point));
    const bool is_mark = category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_MC;
    run_length = is_mark ? run_length + 1 : 0;
    if (run_length > 3) ++mark_count;
  }
  return mark_count;
}

}  // namespace

Result<std::string> normalise_name(std::string_view input, size_t max_length) {
  const auto make_length_failure = [&] {
    return Failure{LocalizedMessage{"name.too_long", {Count{max_length}}}};
  };
  // Checked first, because normalisation is quadratic in the length of a run of marks.
  if (count_uncomposable_marks(input) > max_length) return make_length_failure();
  std::string name = normalise_unicode(collapse_whitespace(input), 0);
  if (!is_printable(name)) return Failure{LocalizedMessage{"name.not_printable"}};
  const std::u32string code_points = to_code_points(name);
  if (code_points.size() > max_length) return make_length_failure();
  if (std::ranges::all_of(code_points, is_invisible))
    return Failure{LocalizedMessage{"name.empty"}};
  return name;
}

Result<std::string> normalise_chat_line(std::string_view input) {
  auto line = normalise_name(input, limits::kMaxChatLength);
  if (line) return line;
  return Failure{LocalizedMessage{"chat.invalid", {Count{limits::kMaxChatLength}}}};
}

std::string make_name_key(std::string_view name) {
  // SPACE, BRAILLE PATTERN BLANK and MUSICAL SYMBOL NULL NOTEHEAD.
  constexpr std::u32string_view kBlanks = U" \u2800\U0001D159";
  std::u32string key = to_code_points(
      normalise_unicode(name, UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE));
  std::erase_if(key, [&](char32_t c) {
    return kBlanks.contains(c) ||
           utf8proc_category(static_cast<int32_t>(c)) == UTF8PROC_CATEGORY_CF;
  });
  return to_utf8(key);
}

}  // namespace race2048
