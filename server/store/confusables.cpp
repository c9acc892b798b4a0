#include "server/store/confusables.h"

#include <unicode/uscript.h>
#include <unicode/uspoof.h>
#include <unicode/uversion.h>

#include <algorithm>
#include <array>
#include <vector>

#include "shared/wire/names.h"
#include "shared/wire/text.h"

namespace race2048::server {
namespace {

std::string get_icu_skeleton(std::string_view text) {
  UErrorCode error = U_ZERO_ERROR;
  static const icu::LocalUSpoofCheckerPointer checker(uspoof_open(&error));
  icu::UnicodeString icu_skeleton;
  uspoof_getSkeletonUnicodeString(checker.getAlias(), 0, icu::UnicodeString::fromUTF8(text),
                                  icu_skeleton, &error);
  std::string out;
  return icu_skeleton.toUTF8String(out);
}

// One skeleton per letter, so that "rn" differs from "m".
std::vector<std::string> get_letter_skeletons(std::string_view ascii) {
  std::vector<std::string> skeletons;
  for (const char letter : ascii) {
    if (letter != ' ') skeletons.push_back(get_icu_skeleton({&letter, 1}));
  }
  return skeletons;
}

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 128; });
}

}  // namespace

std::string get_skeleton(std::string_view name) {
  // Before folding, since Cyrillic М looks like M while м does not look like m; and after, for
  // case.
  std::u32string key =
      to_code_points(make_name_key(get_icu_skeleton(make_name_key(get_icu_skeleton(name)))));
  // A capital I has become an l by now, and its small letter has to follow. A dot on either is
  // hardly seen.
  std::ranges::replace(key, U'i', U'l');
  const auto dots = std::ranges::unique(key, [](char32_t letter, char32_t next) {
    return next == U'\u0307' && (letter == U'l' || letter == U'j');
  });
  key.erase(dots.begin(), dots.end());
  return to_utf8(key);
}

int64_t get_skeleton_version() {
  UVersionInfo version{};
  u_getVersion(version);
  return version[0] * 1000 + version[1];
}

bool are_confusable(std::string_view name, std::string_view other) {
  return !is_ascii(name) || !is_ascii(other) ||
         get_letter_skeletons(name) == get_letter_skeletons(other);
}

bool has_mixed_scripts(std::string_view name) {
  // East Asian scripts are commonly mixed with others, and are not confusable with them.
  constexpr std::array kNeutralScripts{USCRIPT_COMMON,   USCRIPT_INHERITED, USCRIPT_HAN,
                                       USCRIPT_HIRAGANA, USCRIPT_KATAKANA,  USCRIPT_HANGUL,
                                       USCRIPT_BOPOMOFO};
  UScriptCode word_script = USCRIPT_COMMON;
  for (const char32_t letter : to_code_points(name)) {
    if (letter == U' ' || letter == U'-') word_script = USCRIPT_COMMON;
    UErrorCode error = U_ZERO_ERROR;
    const UScriptCode script = uscript_getScript(static_cast<UChar32>(letter), &error);
    if (std::ranges::contains(kNeutralScripts, script)) continue;
    if (word_script != USCRIPT_COMMON && word_script != script) return true;
    word_script = script;
  }
  return false;
}

}  // namespace race2048::server
