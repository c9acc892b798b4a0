#include "client/screens/leaderboard/list_filters.h"

#include "client/model/leaderboard_pages.h"
#include "client/screens/common/option_choices.h"
#include "shared/wire/convert.h"

namespace race2048::client {
namespace {

// High score comes first, and Rating follows these.
constexpr auto kListedModes = [] {
  std::array<ModeKind, std::ranges::count(kModes, true, &ModeInfo::has_leaderboard)> modes{
      ModeKind::Solo};
  size_t count = 1;
  for (const ModeInfo& mode : kModes) {
    if (mode.has_leaderboard && mode.kind != ModeKind::Solo) modes[count++] = mode.kind;
  }
  return modes;
}();
// A mode with no list of its own shows the ratings.
constexpr ModeKind kUnlistedMode =
    std::ranges::find(kModes, false, &ModeInfo::has_leaderboard)->kind;

ui::Choice make_leaderboard_choice(pb::GetLeaderboard& query, const RaceOptions& options,
                                   const ui::Action& on_change) {
  ui::Choice choice{.id = "mode",
                    .selected_index = static_cast<size_t>(
                        std::ranges::find(kListedModes, options.mode) - kListedModes.begin())};
  if (query.measure() == pb::MEASURE_RATING) choice.selected_index = kListedModes.size();
  for (const ModeKind mode : kListedModes)
    choice.labels.emplace_back(mode == ModeKind::Solo ? tr("High score")
                                                      : tr(get_mode_info(mode).title));
  choice.labels.emplace_back(tr("Rating"));
  choice.on_select = [&query, options, on_change](size_t index) {
    RaceOptions picked = options;
    picked.mode = index < kListedModes.size() ? kListedModes[index] : kUnlistedMode;
    select_leaderboard(query, to_proto(picked.mode == ModeKind::Daily ? kDailyChallenge : picked));
    on_change();
  };
  return choice;
}

}  // namespace

void lay_out_list_filters(const ui::Ui& ui, ui::Rect& page, pb::GetLeaderboard& query,
                          const ui::Action& on_change) {
  const RaceOptions options = read_options(query.options()).value();
  const OptionChoices choices =
      make_option_choices(options, {}, [&query, on_change](const RaceOptions& picked) {
        *query.mutable_options() = to_proto(picked);
        on_change();
      });

  // The layout depends only on the orientation, so that changing one choice moves no other.
  const bool portrait = ui.canvas.is_portrait();
  ui::Rect first = page.cut_top(40, 10);
  ui::Rect second = page.cut_top(40, portrait ? 10 : 16);
  ui::Rect third = portrait ? page.cut_top(40, 16) : ui::Rect();
  ui.draw_choice(first, make_leaderboard_choice(query, options, on_change));
  if (query.measure() == pb::MEASURE_RATING || options.mode == ModeKind::Daily) {
    const bool daily = query.measure() != pb::MEASURE_RATING;
    ui.canvas.draw_text(
        daily ? tr("Three minutes on the day's tiles. Each player's first attempt counts.")
              : tr("From races between two or more people, on 4×4 Classic."),
        second, ui.get_muted_style(16));
    return;
  }
  ui.draw_choice(second, choices.size);
  ui.draw_choice(second, choices.rules);
  if (!choices.parameter.labels.empty())
    ui.draw_choice(portrait ? third : first, choices.parameter);
  if (!has_goal(options.mode)) return;
  const auto pick = [&query, on_change](size_t index) {
    query.set_measure(index == 1 ? pb::MEASURE_MEAN_OF_FIVE : pb::MEASURE_BEST);
    on_change();
  };
  ui.draw_choice(portrait ? third : second, {"measure",
                                             {tr("Best time"), tr("Mean of five")},
                                             query.measure() == pb::MEASURE_BEST ? 0U : 1U,
                                             pick});
}

}  // namespace race2048::client
