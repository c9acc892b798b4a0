#include "shared/base/format.h"

#include <format>

#include "shared/base/translate.h"

namespace race2048 {

std::string format_score(uint64_t score) {
  std::string digits = std::to_string(score);
  for (size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

std::string format_tenths(Millis time) {
  const auto tenths = time.count() / 100;
  return std::format("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10);
}

std::string format_ordinal(uint32_t number) {
  const uint32_t last_digit = number / 10 % 10 == 1 ? 0 : number % 10;
  const char* const formats[] = {tr_noop("{}th"), tr_noop("{}st"), tr_noop("{}nd"),
                                 tr_noop("{}rd")};
  return tr(formats[last_digit <= 3 ? last_digit : 0], number);
}

std::string format_count(size_t count, std::string_view noun) {
  return std::format("{} {}{}", format_score(count), noun, count == 1 ? "" : "s");
}

}  // namespace race2048
