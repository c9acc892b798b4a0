#include "client/screens/common/option_choices.h"

#include <format>

namespace race2048::client {

OptionChoices make_option_choices(const RaceOptions& options, std::span<const ModeInfo> modes,
                                  const std::function<void(const RaceOptions&)>& on_change) {
  // `apply_item` modifies the options as selecting that item would.
  const auto make_choice = [&](const char* id, const auto& items, auto label, auto apply_item) {
    ui::Choice result{.id = id};
    std::vector<RaceOptions> outcomes;
    for (const auto& item : items) {
      RaceOptions picked = options;
      apply_item(picked, item);
      if (picked == options) result.selected_index = outcomes.size();
      result.labels.emplace_back(label(item));
      outcomes.push_back(picked);
    }
    if (on_change) result.on_select = [=](size_t index) { on_change(outcomes[index]); };
    return result;
  };
  const auto get_item_title = [](const auto& info) { return tr(info.title); };

  const ui::Choice goal = make_choice(
      "aim", get_allowed_goals(options.size), [](int tile) { return std::to_string(tile); },
      [](RaceOptions& picked, int tile) { picked.goal = tile; });
  const ui::Choice duration = make_choice(
      "aim", kTimedMinutes, [](int minutes) { return tr("{} min", minutes); },
      [](RaceOptions& picked, int minutes) { picked.minutes = minutes; });
  return {
      .mode =
          make_choice("mode", modes, get_item_title,
                      [](RaceOptions& picked, const ModeInfo& mode) { picked.mode = mode.kind; }),
      .parameter = has_goal(options.mode)                                            ? goal
                   : get_mode_info(options.mode).parameter == ModeParameter::Minutes ? duration
                                                                                     : ui::Choice(),
      .size = make_choice(
          "size", kBoardSizes, [](int size) { return std::format("{0}×{0}", size); },
          [](RaceOptions& picked, int size) { picked = change_board_size(picked, size); }),
      .rules = make_choice(
          "rules", kRuleSets, get_item_title,
          [](RaceOptions& picked, const RuleSetInfo& rules) { picked.rules = rules.kind; })};
}

}  // namespace race2048::client
