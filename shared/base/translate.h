// Translates user-facing text with gettext. Only threads that have called set_language()
// translate, so an embedded server always sends English and each client translates it.
#pragma once

#include <cstddef>
#include <format>
#include <string>

namespace race2048 {

// Returns `english` if there is no translation.
const char* tr(const char* english);

template <class First, class... Rest>
std::string tr(const char* english, const First& first, const Rest&... rest) {
  return std::vformat(tr(english), std::make_format_args(first, rest...));
}

// `singular` and `plural` each contain a {} placeholder for `count`.
std::string tr_count(const char* singular, const char* plural, size_t count);

// Marks a string for extraction without translating it. Pass it to tr() before display.
constexpr const char* tr_noop(const char* english) { return english; }

// `language` is a code such as "ja", or empty for the system language. `locale_directory` has
// one subdirectory per language.
void set_language(const std::string& language, const std::string& locale_directory);

}  // namespace race2048
