#include "shared/base/translate.h"

#include <libintl.h>

#include <clocale>
#include <cstdlib>
#include <format>

#include "shared/base/format.h"

namespace race2048 {
namespace {

constexpr const char* kDomain = "race2048";

std::string get_system_languages() {
  for (const char* name : {"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"}) {
    const char* value = std::getenv(name);
    if (value != nullptr && value[0] != '\0') return value;
  }
  return "en";
}

}  // namespace

// To gettext, the empty string names a catalogue's header.
const char* tr(const char* english) {
  return english[0] == '\0' ? english : dgettext(kDomain, english);
}

std::string tr_count(const char* singular, const char* plural, size_t count) {
  const std::string digits = format_score(count);
  return std::vformat(dngettext(kDomain, singular, plural, count), std::make_format_args(digits));
}

void set_language(const std::string& language, const std::string& locale_directory) {
  static const std::string system_languages = get_system_languages();
  // gettext follows LANGUAGE in any locale that is not called C. This name loads C.UTF-8, which
  // every system has, whereas the chosen language's own locale is seldom installed.
  static auto* const locale = newlocale(LC_MESSAGES_MASK, "C_ZZ.UTF-8", nullptr);
  setenv("LANGUAGE", (language.empty() ? system_languages : language).c_str(), 1);
  uselocale(locale);
  bindtextdomain(kDomain, locale_directory.c_str());
  bind_textdomain_codeset(kDomain, "UTF-8");
  textdomain(kDomain);  // Invalidates gettext's lookup cache.
}

}  // namespace race2048
