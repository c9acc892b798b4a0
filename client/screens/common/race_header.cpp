#include "client/screens/common/race_header.h"

#include <bit>
#include <cmath>

#include "shared/base/format.h"

namespace race2048::client {
namespace {

using ui::Rect;

constexpr Millis kDeadlineWarningTime{30000};
constexpr Millis kCountdownWarningTime{10000};

// From 0 to 1.
double get_goal_progress(const LaneView& lane, double goal) {
  if (lane.status == pb::LANE_STATUS_FINISHED) return 1;
  const double fraction = lane.hidden
                              ? static_cast<double>(lane.score) / (goal * (std::log2(goal) - 1))
                              : static_cast<double>(lane.board.get_tile_sum()) / goal;
  // The tiles add up to the goal a few moves before they merge into it.
  return std::min(fraction, 1.0) * 0.95;
}

void draw_track(const ui::Ui& ui, const Rect& area, const RaceScene& scene, Millis clock) {
  const RaceView& race = scene.race;
  double top_score = 1;
  for (const LaneView& lane : race.get_lanes())
    top_score = std::max(top_score, static_cast<double>(get_ranking_score(race, lane)));
  const double max_progress =
      get_mode_info(race.get_options().mode).runs_to_deadline
          ? std::clamp(Seconds(clock) / std::max(race.get_deadline(), Millis(1)), 0.0, 1.0)
          : 1;
  for (size_t seat = 0; seat < race.get_lanes().size(); ++seat) {
    const LaneView& lane = race.get_lanes()[seat];
    const double progress =
        has_goal(race.get_options().mode)
            ? get_goal_progress(lane, race.get_options().goal)
            : max_progress * static_cast<double>(get_ranking_score(race, lane)) / top_score;
    scene.racer_areas[seat] = {area.x + area.w * progress, area.get_centre().y};
  }

  ui.canvas.fill_rect(area.make_centred(area.w, 6), ui.theme.control, 3);
  const auto draw_dot = [&](size_t seat, double diameter) {
    ui.canvas.draw_disc(scene.racer_areas[seat].get_centre(), diameter + 2, ui.theme.page);
    ui.canvas.draw_disc(scene.racer_areas[seat].get_centre(), diameter,
                        ui.theme.get_player_colour(race.get_racers()[seat].colour()));
  };
  // The player's own is larger, and beneath, so that it hides nobody.
  if (const auto own = race.get_own_seat()) draw_dot(*own, 26);
  for (size_t seat = 0; seat < race.get_lanes().size(); ++seat) {
    const LaneView& lane = race.get_lanes()[seat];
    const bool is_visible =
        lane.status != pb::LANE_STATUS_LEFT &&
        (lane.status != pb::LANE_STATUS_OUT || race.get_options().mode == ModeKind::Survival);
    if (seat != race.get_own_seat() && is_visible) draw_dot(seat, 12);
  }
}

std::string get_goal_text(const RaceView& race, Millis clock) {
  const RaceOptions& options = race.get_options();
  if (options.mode == ModeKind::Daily)
    return options.practice ? tr("Not listed") : tr("Today's tiles");
  if (get_mode_info(options.mode).parameter != ModeParameter::None) return describe_goal(options);
  if (options.ghost != Ghost::None) return tr("Beat the ghost");
  if (options.mode == ModeKind::Solo) return race.get_racers().front().name();
  const size_t remaining = race.get_active_count();
  if (get_mode_info(options.mode).has_rounds) {
    const size_t eliminated_count = get_elimination_count(remaining);
    return eliminated_count == 1 ? tr("1 of {} goes out", remaining)
                                 : tr("{0} of {1} go out", eliminated_count, remaining);
  }
  if (options.mode == ModeKind::Battle && clock >= kShowerStartTime) return tr("Lasting stones");
  return tr("{} still in", remaining);
}

}  // namespace

void draw_race_header(const ui::Ui& ui, Rect line, const RaceScene& scene) {
  const RaceView& race = scene.race;
  const RaceOptions& options = race.get_options();
  const Millis elapsed =
      std::min(std::max(scene.clock, race.get_start_time()), race.get_deadline());
  const bool counts_down =
      get_mode_info(options.mode).runs_to_deadline || get_mode_info(options.mode).has_rounds;
  const Millis remaining =
      (get_mode_info(options.mode).has_rounds ? get_next_cut_time(elapsed) : race.get_deadline()) -
      elapsed;

  Rect goal_area = line.cut_left(220, 24);
  if (!counts_down && remaining <= kDeadlineWarningTime) {
    const auto seconds = to_countdown_seconds(remaining);
    ui.canvas.draw_text(tr("ENDS IN {} S", seconds), goal_area.cut_top(22),
                        {13, true, ui.theme.accent});
  } else {
    const std::string mode = tr(get_mode_info(options.mode).title);
    ui.draw_caption(race.get_own_seat() ? mode : mode + " · " + tr("Watching"),
                    goal_area.cut_top(22));
  }
  ui.canvas.draw_text(get_goal_text(race, elapsed), goal_area.cut_top(30), ui.get_bold_style(24));

  const bool urgent = remaining <= (counts_down ? kCountdownWarningTime : kDeadlineWarningTime);
  ui.canvas.draw_text(format_tenths(counts_down ? remaining : elapsed), line.cut_right(160, 24),
                      {40, true, urgent ? ui.theme.accent : ui.theme.text, ui::Align::Right});
  if (has_goal(options.mode)) {
    const auto goal = static_cast<Cell>(std::countr_zero(static_cast<unsigned>(options.goal)));
    ui::draw_tile(ui.canvas, goal, line.cut_right(46, 24).make_centred(46, 46));
  }
  // A single racer with no goal or time limit has no progress to show.
  if (race.get_lanes().size() > 1 || get_mode_info(options.mode).parameter != ModeParameter::None ||
      counts_down)
    draw_track(ui, line, scene, elapsed);
}

}  // namespace race2048::client
