#include "shared/rules/options.h"

#include <algorithm>
#include <format>

#include "shared/base/join.h"

namespace race2048 {
namespace {

Failure make_invalid_choice_failure(std::string_view option_name, std::span<const int> choices,
                                    int value) {
  return Failure{std::format("{} must be {} or {}, not {}.", option_name,
                             join_strings(choices.first(choices.size() - 1), ", "), choices.back(),
                             value)};
}

}  // namespace

std::span<const int> get_allowed_goals(int size) {
  static constexpr std::array kSmallBoardGoals{64, 128, 256};
  static constexpr std::array kStandardGoals{128, 256, 512, 1024, 2048};
  return size == 3 ? std::span<const int>(kSmallBoardGoals) : kStandardGoals;
}

Status validate_options(const RaceOptions& options) {
  if (!is_board_size(options.size))
    return make_invalid_choice_failure("The board size", kBoardSizes, options.size);
  if (!std::ranges::contains(get_allowed_goals(options.size), options.goal)) {
    return make_invalid_choice_failure(std::format("The goal on {0}×{0}", options.size),
                                       get_allowed_goals(options.size), options.goal);
  }
  if (!std::ranges::contains(kTimedMinutes, options.minutes)) {
    return make_invalid_choice_failure("The minutes", kTimedMinutes, options.minutes);
  }
  if (get_mode_info(options.mode).single_player ? options.no_limits : options.practice) {
    return Failure{"practice requires a single-player mode, and no_limits a multiplayer mode."};
  }
  if (get_mode_info(options.mode).has_daily_seed &&
      (options.size != kDailyChallenge.size || options.rules != kDailyChallenge.rules)) {
    return Failure{"The daily challenge is always 4×4 Classic."};
  }
  return {};
}

bool is_rated(const RaceOptions& options) {
  const ModeInfo& mode = get_mode_info(options.mode);
  return is_ranked(options) && !mode.single_player && options.size == 4 &&
         options.rules == RuleSet::Classic &&
         (mode.parameter != ModeParameter::Goal || options.goal >= 512) &&
         (mode.parameter != ModeParameter::Minutes || options.minutes >= 2);
}

RaceOptions change_board_size(RaceOptions options, int size) {
  options.size = size;
  if (!std::ranges::contains(get_allowed_goals(size), options.goal))
    options.goal = get_default_goal(size);
  return options;
}

std::string describe_goal(const RaceOptions& options) {
  const ModeInfo& mode = get_mode_info(options.mode);
  if (mode.parameter == ModeParameter::Goal) return tr("First to {}", options.goal);
  if (mode.parameter == ModeParameter::Minutes)
    return tr_count("Best in {} minute", "Best in {} minutes", options.minutes);
  return options.practice ? tr("Practice") : tr(mode.title);
}

std::string describe_options(const RaceOptions& options) {
  const RaceOptions defaults;
  std::string text = describe_goal(options);
  if (options.size != defaults.size) text += std::format(" · {0}×{0}", options.size);
  if (options.rules != defaults.rules)
    text += std::format(" · {}", tr(get_rule_set_info(options.rules).title));
  if (options.no_limits) text += std::format(" · {}", tr("No limits"));
  return text;
}

}  // namespace race2048
