#include "server/store/tables/derived/periods.h"

#include <format>
#include <sstream>

#include "server/store/engine/database.h"

namespace race2048::server {

std::string make_day_key(Database& database, WallTime time) {
  return std::format("{:%F}", database.to_local_date(time));
}

std::string make_period_key(pb::Period period, const std::string& day) {
  if (period == pb::PERIOD_TODAY) return day;
  if (period != pb::PERIOD_WEEK) return "all";
  LocalDate date{};
  std::istringstream(day) >> std::chrono::parse("%F", date);
  return std::format("{:%G-W%V}", date);
}

}  // namespace race2048::server
