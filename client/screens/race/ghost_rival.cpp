#include "client/screens/race/ghost_rival.h"

#include <format>

#include "client/model/ghost_result.h"
#include "client/screens/common/common_widgets.h"
#include "shared/base/format.h"

namespace race2048::client {
namespace {

using ui::Rect;

constexpr size_t kFirstSplitExponent = 4;
constexpr size_t kVisibleSplitCount = 3;
constexpr double kSplitHeight = 40;

}  // namespace

GhostRival::GhostRival(const OpenedReplay& ghost)
    : seat_(ghost.get_seat()),
      result_(compute_ghost_result(ghost.replay, ghost.player)),
      playback_(ghost.replay, ghost.player),
      ghost_splits_(compute_splits(*ghost.replay, seat_)) {}

void GhostRival::update(const LaneView& own, Millis clock, Seconds step) {
  if (clock >= Millis(0)) playback_.seek(clock);
  board_.update(playback_.get_view().get_lanes()[seat_], step);
  record_splits(own_splits_, own.board, clock);
}

void GhostRival::draw(const ui::Ui& ui, Rect area) const {
  constexpr double kSplitsHeight = kVisibleSplitCount * kSplitHeight;
  draw_splits(ui, ui.canvas.is_portrait()
                      ? area.cut_right(area.w / 2, 20).make_centred(area.w, kSplitsHeight)
                      : area.cut_bottom(kSplitsHeight, 14));
  const double side = std::min(area.w, area.h - 32);
  Rect square = area.make_centred(side, side + 32);
  Rect label = square.cut_top(26, 6);
  const LaneView& lane = playback_.get_view().get_lanes()[seat_];
  const std::string score = format_score(lane.score);
  ui.canvas.draw_text(score, label.cut_right(ui.canvas.measure_text(score, ui.get_body_style()), 8),
                      ui.get_body_style());
  ui.canvas.draw_text(tr("Ghost of {}", playback_.get_view().get_racers()[seat_].name()), label,
                      ui.get_bold_style());
  board_.draw(ui.canvas, square);
  ui.canvas.fill_rect(square, ui.theme.page.with_opacity(0.15), ui::get_board_radius(square));
  if (lane.status == pb::LANE_STATUS_FINISHED)
    draw_banner(ui, square, format_tenths(lane.status_time), "", 0.2);
}

bool GhostRival::is_beaten_by(const LaneView& own) const {
  pb::Performance result;
  result.set_score(own.best_score);
  if (own.status == pb::LANE_STATUS_FINISHED) result.set_time_ms(own.status_time.count());
  return std::is_gt(compare_with_ghost(result, result_, playback_.get_replay().options.mode));
}

// The player's latest tiles, and the next one to make.
void GhostRival::draw_splits(const ui::Ui& ui, Rect area) const {
  const size_t end = std::max(own_splits_.size() + 1, kFirstSplitExponent + kVisibleSplitCount);
  for (size_t exponent = end - kVisibleSplitCount; exponent < end; ++exponent) {
    Rect row = area.cut_top(kSplitHeight).inset_by(0, 3);
    ui::draw_tile(ui.canvas, static_cast<Cell>(exponent), row.cut_left(row.h, 14));
    const bool ghost_has_split = exponent < ghost_splits_.size();
    ui.canvas.draw_text(ghost_has_split ? format_tenths(ghost_splits_[exponent]) : "–",
                        row.cut_left(90), ui.get_muted_style(19));
    if (exponent >= own_splits_.size() || !ghost_has_split) continue;
    const double lead = Seconds(ghost_splits_[exponent] - own_splits_[exponent]).count();
    const std::string gap = std::format("{:.1f}", std::abs(lead));
    ui.canvas.draw_text(lead >= 0 ? tr("{} s ahead", gap) : tr("{} s behind", gap), row,
                        {19, true, lead >= 0 ? ui.theme.success : ui.theme.accent});
  }
}

}  // namespace race2048::client
