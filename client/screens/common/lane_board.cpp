#include "client/screens/common/lane_board.h"

#include "client/screens/common/common_widgets.h"
#include "shared/base/format.h"

namespace race2048::client {
namespace {

using ui::Align;
using ui::Rect;

// Both are clamped fractions of a board's side length.
double get_label_height(double side) { return std::clamp(side * 0.125, 13.0, 44.0); }
double get_grid_gap(double side) { return std::clamp(side * 0.09, 4.0, 20.0); }

struct Grid {
  int columns = 1;
  double side = 0;
};

Grid find_best_grid(const Rect& area, int count) {
  Grid best;
  for (int columns = 1; columns <= count; ++columns) {
    const int rows = (count + columns - 1) / columns;
    const double approximate_side = std::min(area.w / columns, area.h / rows);
    const double gap = get_grid_gap(approximate_side);
    const double side = std::min((area.w + gap) / columns - gap,
                                 (area.h + gap) / rows - gap - get_label_height(approximate_side));
    if (side > best.side) best = {columns, side};
  }
  return best;
}

void draw_label(const ui::Ui& ui, Rect line, const RaceView& race, size_t seat) {
  const LaneView& lane = race.get_lanes()[seat];
  const double size = std::clamp(line.h * 0.64, 10.0, 28.0);
  line.h -= size * 0.4;
  if (line.w >= 130) {
    const std::string score = format_score(get_ranking_score(race, lane));
    ui.canvas.draw_text(score,
                        line.cut_right(ui.canvas.measure_text(score, ui.get_body_style(size)), 8),
                        ui.get_body_style(size));
  }
  const bool in_danger = is_below_cut(race, lane);
  line.cut_left(
      ui.canvas.draw_text(std::to_string(lane.place), line,
                          {size, in_danger, in_danger ? ui.theme.accent : ui.theme.muted}),
      size * 0.4);
  draw_player(ui, line, race.get_racers()[seat], ui.get_bold_style(size),
              line.w >= 70 ? Dot::Shown : Dot::Hidden);
}

// A row of stones on the board's top edge.
void draw_incoming_stones(const ui::Ui& ui, const Rect& square, uint32_t incoming) {
  const double side = std::clamp(square.w * 0.1, 8.0, 22.0);
  const double count = std::min(incoming, 5U);
  Rect row{square.get_right() - count * (side + 3) - 3, square.y - 2, count * (side + 3) + 3,
           side + 6};
  ui.canvas.fill_rect(row, ui.theme.accent, 5);
  for (row = row.inset_by(3); row.w > 1;) ui::draw_tile(ui.canvas, kStone, row.cut_left(side, 3));
}

}  // namespace

std::optional<Cell> LaneBoard::update(const LaneView& lane, Seconds step) {
  board_.update(step);
  std::optional<Cell> merged;
  if (lane.moves > move_count_ && lane.step)
    merged = board_.animate_slide(lane.step->from, lane.step->direction);
  move_count_ = lane.moves;
  board_.set_board(lane.board);
  return merged;
}

void draw_banner(const ui::Ui& ui, const Rect& square, std::string_view headline,
                 std::string_view detail, double headline_scale) {
  ui.canvas.fill_rect(square, ui.theme.page.with_opacity(kOverlayOpacity),
                      ui::get_board_radius(square));
  const double preferred_size = std::max(11.0, square.w * headline_scale);
  const double size = std::min(
      preferred_size, 0.92 * preferred_size * square.w /
                          ui.canvas.measure_text(headline, ui.get_bold_style(preferred_size)));
  const double detail_size = std::clamp(square.w * 0.07, 14.0, 22.0);
  const bool detailed = !detail.empty() && square.w >= 180;
  Rect block = square.make_centred(square.w, size * 1.2 + (detailed ? detail_size * 1.6 : 0));

  ui.canvas.draw_text(headline, block.cut_top(size * 1.2),
                      ui.get_bold_style(size).with_alignment(Align::Centre));
  if (detailed)
    ui.canvas.draw_text(detail, block,
                        ui.get_bold_style(detail_size).with_alignment(Align::Centre));
}

uint64_t get_ranking_score(const RaceView& race, const LaneView& lane) {
  return get_mode_info(race.get_options().mode).has_rounds && lane.is_active()
             ? lane.round_score
             : std::max(lane.best_score, lane.score);
}

Millis get_next_cut_time(Millis clock) {
  if (clock < get_round_end_time(0)) return get_round_end_time(0);
  return get_round_end_time(static_cast<uint32_t>((clock - get_round_end_time(0)) /
                                                  (get_round_end_time(1) - get_round_end_time(0))) +
                            1);
}

bool is_below_cut(const RaceView& race, const LaneView& lane) {
  if (!get_mode_info(race.get_options().mode).has_rounds || !lane.is_active()) return false;
  const size_t remaining = race.get_active_count();
  return remaining > 1 && lane.place > remaining - get_elimination_count(remaining);
}

void draw_lane_status(const ui::Ui& ui, const Rect& square, const RaceScene& scene, size_t seat) {
  const LaneView& lane = scene.race.get_lanes()[seat];
  if (lane.status == pb::LANE_STATUS_FINISHED) {
    draw_banner(ui, square, format_ordinal(lane.place),
                tr("Finished in {}", format_tenths(lane.status_time)), 0.2);
  } else if (lane.status == pb::LANE_STATUS_OUT) {
    draw_banner(ui, square, tr("Out"), tr("After {}", format_tenths(lane.status_time)), 0.2);
  } else if (lane.status == pb::LANE_STATUS_LEFT) {
    draw_banner(ui, square, tr("Left the race"), "");
  } else if (scene.away[seat] && seat != scene.race.get_own_seat()) {
    draw_banner(ui, square, tr("Reconnecting"), "");
  } else if (lane.status == pb::LANE_STATUS_STUCK &&
             !get_mode_info(scene.race.get_options().mode).is_self_paced) {
    const Millis remaining = std::max(
        lane.status_time + get_restart_delay(scene.race.get_options()) - scene.clock, Millis(1));
    draw_banner(ui, square, tr("Stuck"), tr("A new board in {}", to_countdown_seconds(remaining)));
  } else if (lane.hidden) {
    draw_banner(ui, square, format_score(lane.score), tr("Hidden until the end"), 0.2);
  }
}

void draw_boards(const ui::Ui& ui, const Rect& area, const RaceScene& scene,
                 std::span<const size_t> seats) {
  const auto count = static_cast<int>(seats.size());
  const auto [columns, side] = find_best_grid(area, count);
  const double label = get_label_height(side);
  const double gap = get_grid_gap(side);
  const int rows = (count + columns - 1) / columns;
  const Rect grid =
      area.make_centred(columns * (side + gap) - gap, rows * (side + label + gap) - gap);
  for (int index = 0; index < count; ++index) {
    const int row = index / columns;
    Rect square{grid.x + index % columns * (side + gap), grid.y + row * (side + label + gap), side,
                side + label};
    const size_t seat = seats[index];
    const LaneView& lane = scene.race.get_lanes()[seat];
    draw_label(ui, square.cut_top(label), scene.race, seat);
    scene.boards[seat].draw(ui.canvas, square);
    scene.racer_areas[seat] = square;
    if (lane.incoming > 0 && lane.is_active()) draw_incoming_stones(ui, square, lane.incoming);
    draw_lane_status(ui, square, scene, seat);
  }
}

}  // namespace race2048::client
