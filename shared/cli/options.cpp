#include "shared/cli/options.h"

#include <format>

#include "shared/wire/leaderboard_keys.h"
#include "shared/wire/limits.h"

namespace race2048 {
namespace {

constexpr std::array<NamedValue<pb::Period>, 3> kPeriodChoices{
    {{"all", pb::PERIOD_ALL_TIME}, {"week", pb::PERIOD_WEEK}, {"today", pb::PERIOD_TODAY}}};

void add_number_option(CLI::App& command, const char* flag, pb::Options& options,
                       void (pb::Options::*setter)(uint32_t), const char* help) {
  command.add_option_function<uint32_t>(flag, std::bind_front(setter, &options), help)
      ->check(make_range_validator(1, 1e9).description(""));
}

}  // namespace

std::vector<NamedValue<ModeKind>> filter_modes(bool (*predicate)(const ModeInfo&)) {
  std::vector<NamedValue<ModeKind>> modes;
  for (const ModeInfo& mode : kModes) {
    if (predicate(mode)) modes.push_back({mode.key, mode.kind});
  }
  return modes;
}

CLI::Validator make_range_validator(double min_value, double max_value) {
  const std::string range = std::format("from {:.16g} to {:.16g}", min_value, max_value);
  return {[=](const std::string& input) {
            const double value = std::strtod(input.c_str(), nullptr);
            return value >= min_value && value <= max_value ? "" : "must be " + range;
          },
          range};
}

void add_rules_option(CLI::App& command, pb::Options& options) {
  add_choice_option(
      command, "--rules", kRuleSets, "Default: classic",
      [&options](const auto& rules) { options.set_rules(static_cast<pb::Rules>(rules.kind)); });
}

void add_size_option(CLI::App& command, pb::Options& options) {
  add_number_option(command, "--size", options, &pb::Options::set_size,
                    "3, 4 (default), 5, 6 or 8");
}

void add_race_options(CLI::App& command, pb::Options& options) {
  add_number_option(command, "--goal", options, &pb::Options::set_goal,
                    "Sprint's goal tile (default: 512; 128 on 3x3)");
  add_number_option(command, "--minutes", options, &pb::Options::set_minutes,
                    "Timed: 1, 2, 3 (default) or 5");
  add_size_option(command, options);
  add_rules_option(command, options);
}

void add_row_limit_option(CLI::App& command, uint32_t& limit) {
  limit = 100000;
  command.add_option("--limit", limit, "Stop after this many rows")
      ->check(make_range_validator(1, 1e9))
      ->capture_default_str();
}

LeaderboardOptions::LeaderboardOptions(CLI::App& command) {
  std::vector<NamedValue<ModeKind>> leaderboards =
      filter_modes([](const ModeInfo& mode) { return mode.has_leaderboard; });
  leaderboards.push_back({kRatingLeaderboardKey, {}});
  add_choice_option(command, "--list", leaderboards, "Default: sprint", [this](const auto& chosen) {
    query_.mutable_options()->set_mode(static_cast<pb::Mode>(chosen.kind));
    if (chosen.key == kRatingLeaderboardKey) query_.set_measure(pb::MEASURE_RATING);
  });
  add_race_options(command, *query_.mutable_options());
  command.add_flag("--mean-of-five", mean_of_five_,
                   "Sprint: by the best mean of five races in a row");
  add_choice_option(command, "--period", kPeriodChoices, "Default: all",
                    [this](const auto& period) { query_.set_period(period.kind); });
  command.add_flag("--bots", bots_, "The bots' list instead of the people's");
  add_row_limit_option(command, limit_);
}

Result<pb::GetLeaderboard> LeaderboardOptions::make_first_page_query() const {
  pb::GetLeaderboard query = query_;
  if (mean_of_five_ && query.measure() == pb::MEASURE_RATING)
    return Failure{"Only Sprint has a mean of five."};
  if (mean_of_five_) query.set_measure(pb::MEASURE_MEAN_OF_FIVE);
  query.set_bots(bots_);
  query.set_limit(std::min<uint32_t>(limit_, limits::kMaxPageRows));
  if (const auto leaderboard_key = make_leaderboard_key(query); !leaderboard_key)
    return Failure{leaderboard_key.error()};
  return query;
}

}  // namespace race2048
