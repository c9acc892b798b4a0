#include "shared/base/calendar.h"

#include <ctime>
#include <format>

#include "shared/base/translate.h"

namespace race2048 {

// Not std::chrono::current_zone(), which ignores the TZ variable.
LocalDate to_local_date(WallTime time) {
  const std::time_t seconds = time.time_since_epoch().count();
  std::tm local{};
  localtime_r(&seconds, &local);
  return LocalDate(std::chrono::year(local.tm_year + 1900) / (local.tm_mon + 1) / local.tm_mday);
}

std::string format_relative_date(WallTime time, WallTime now) {
  if (std::chrono::abs(now - time) < std::chrono::minutes(2)) return tr("Just now");
  const std::chrono::year_month_day date(to_local_date(time));
  const auto days = (to_local_date(now) - LocalDate(date)).count();
  if (days == 0) return tr("Today");
  if (days == 1) return tr("Yesterday");
  // TRANSLATORS: {0} is the day, {1} the month in English, {2} its number, and {3} the year.
  return tr(days < 300 ? tr_noop("{0} {1}") : tr_noop("{1} {3}"), unsigned{date.day()},
            std::format("{:%b}", date.month()), unsigned{date.month()}, int{date.year()});
}

}  // namespace race2048
