#include "client/screens/common/live_standings.h"

#include "client/screens/common/common_widgets.h"
#include "shared/base/format.h"

namespace race2048::client {

void draw_live_standings(const ui::Ui& ui, ui::Rect area, const RaceScene& scene) {
  constexpr double kMinRowHeight = 44;
  const RaceView& race = scene.race;
  std::vector<size_t> seats = race.get_seats_by_place();
  seats.resize(std::clamp<size_t>(static_cast<size_t>(std::max(area.h, 0.0) / kMinRowHeight), 1,
                                  seats.size()));
  if (const auto own = race.get_own_seat(); own && !std::ranges::contains(seats, *own))
    seats.back() = *own;

  const double height = std::min(area.h / static_cast<double>(seats.size()), 60.0);
  const double size = std::min(height * 0.55, area.w / 15);
  for (const size_t seat : seats) {
    const LaneView& lane = race.get_lanes()[seat];
    ui::Rect row = area.cut_top(height);
    if (seat == race.get_own_seat()) ui.canvas.draw_surface(row, ui.theme.card, 10);
    row = row.inset_by(8, 0);
    const bool is_contending = lane.is_active() || lane.status == pb::LANE_STATUS_FINISHED;
    const ui::TextStyle style{size, true, is_contending ? ui.theme.text : ui.theme.muted};
    ui.canvas.draw_text(std::to_string(lane.place), row.cut_left(size * 1.3, size * 0.4),
                        {size, true, is_below_cut(race, lane) ? ui.theme.accent : ui.theme.muted,
                         ui::Align::Right});
    const std::string stat = lane.status == pb::LANE_STATUS_FINISHED
                                 ? format_tenths(lane.status_time)
                                 : format_score(get_ranking_score(race, lane));
    ui.canvas.draw_text(stat, row.cut_right(ui.canvas.measure_text(stat, style), 10), style);
    pb::Player racer = race.get_racers()[seat];
    racer.set_bot(racer.bot() && row.w > 260);  // Omit the tag in a narrow row.
    draw_player(ui, row, racer, style);
  }
}

}  // namespace race2048::client
