#include "shared/wire/leaderboard_keys.h"

#include <format>

#include "shared/wire/convert.h"

namespace race2048 {

std::string make_leaderboard_key(const RaceOptions& options, bool bots) {
  const ModeInfo& mode = get_mode_info(options.mode);
  const int variant = mode.parameter == ModeParameter::Goal      ? options.goal
                      : mode.parameter == ModeParameter::Minutes ? options.minutes
                                                                 : 0;
  return std::format("{}/{}/{}/{}/{}", mode.key, variant, options.size,
                     get_rule_set_info(options.rules).key, bots ? "bots" : "people");
}

std::string make_mean_leaderboard_key(const std::string& sprint_key) {
  return sprint_key + "/mean";
}

Result<std::string> make_leaderboard_key(const pb::GetLeaderboard& query) {
  if (!pb::Measure_IsValid(query.measure())) return Failure{"measure is not a valid Measure."};
  if (query.measure() == pb::MEASURE_RATING) {
    if (query.bots()) return Failure{"Bots have no rating."};
    return std::string(kRatingLeaderboardKey);
  }
  const auto options = read_options(query.options());
  if (!options) return Failure{options.error()};
  if (!get_mode_info(options->mode).has_leaderboard) {
    return Failure{std::format("{} has no leaderboard; its results affect only ratings.",
                               get_mode_info(options->mode).title)};
  }
  std::string leaderboard_key = make_leaderboard_key(*options, query.bots());
  if (query.measure() == pb::MEASURE_BEST) return leaderboard_key;
  if (!has_goal(options->mode)) return Failure{"Only Sprint has a mean of five."};
  return make_mean_leaderboard_key(leaderboard_key);
}

bool advance_page_offset(pb::GetLeaderboard& query, const pb::Leaderboard& page,
                         uint32_t max_rows) {
  query.set_offset(query.offset() + page.entries_size());
  const uint32_t end = std::min(max_rows, page.total());
  if (page.entries().empty() || query.offset() >= end) return false;
  query.set_limit(std::min(query.limit(), end - query.offset()));
  return true;
}

}  // namespace race2048
