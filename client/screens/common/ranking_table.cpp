#include "client/screens/common/ranking_table.h"

#include <cstdlib>
#include <format>

#include "shared/base/format.h"

namespace race2048::client {
namespace {

using ui::Align;
using ui::Rect;

struct Columns {
  Rect rank;
  Rect player;
  Rect time;
  Rect score;
  Rect rating;
  Rect played_at;
};

Columns lay_out_columns(Rect line, const RankingColumns& visible_columns) {
  line = line.inset_by(8, 0);
  const double number_width = std::clamp(line.w * 0.15, 76.0, 130.0);
  Columns columns;
  if (visible_columns.when) columns.played_at = line.cut_right(number_width + 24);
  if (visible_columns.rating) columns.rating = line.cut_right(number_width + 28);
  if (visible_columns.score) columns.score = line.cut_right(number_width + 4);
  if (visible_columns.time != nullptr) columns.time = line.cut_right(number_width, 4);
  columns.rank = line.cut_left(visible_columns.colours ? 36 : 56, 12);
  columns.player = line;
  return columns;
}

}  // namespace

void draw_ranking_heading(const ui::Ui& ui, Rect& panel, const RankingColumns& visible_columns) {
  const Columns columns = lay_out_columns(panel.cut_top(24, 8), visible_columns);
  ui.draw_caption("#", columns.rank, Align::Centre);
  ui.draw_caption(tr("PLAYER"), columns.player);
  if (visible_columns.time != nullptr)
    ui.draw_caption(tr(visible_columns.time), columns.time, Align::Right);
  if (visible_columns.score) ui.draw_caption(tr("SCORE"), columns.score, Align::Right);
  if (visible_columns.rating) ui.draw_caption(tr("RATING"), columns.rating, Align::Right);
  if (visible_columns.when) ui.draw_caption(tr("WHEN"), columns.played_at, Align::Right);
}

void draw_ranking_row(const ui::Ui& ui, const Rect& area, const RankingColumns& visible_columns,
                      const RankingRow& row, bool selected) {
  ui::Canvas& canvas = ui.canvas;
  canvas.fill_rect({area.x, area.y, area.w, 1}, ui.theme.control);
  if (selected) canvas.draw_surface({area.x, area.y, area.w, area.h + 1}, ui.theme.card, 8);

  const pb::Performance& performance = row.performance;
  Columns columns = lay_out_columns(area, visible_columns);
  const uint32_t rank = performance.rank();
  const bool left = performance.left() && visible_columns.colours;
  ui::TextStyle rank_style = ui.get_bold_style().with_alignment(Align::Centre);
  if (rank >= 1 && rank <= ui.theme.medals.size() && !left) {
    canvas.fill_rect(columns.rank.make_centred(32, 32), ui.theme.medals[rank - 1].background, 8);
    rank_style.colour = ui.theme.medals[rank - 1].foreground;
  }
  canvas.draw_text(std::to_string(rank), columns.rank.inset_by(-10, 0), rank_style);

  const ui::TextStyle style{20, row.is_own, ui.theme.text};
  if (row.personal_best) {
    columns.player = columns.player.make_centred(columns.player.w, kRankingRowHeight);
    Rect below = columns.player.cut_bottom(18);
    below.cut_left(visible_columns.colours ? 26.5 : 0);
    below.y -= 3;
    canvas.draw_text(tr("Personal best"), below, {12, true, ui.theme.success});
  }
  draw_player(ui, columns.player, performance.player(), style,
              visible_columns.colours ? Dot::Shown : Dot::Hidden);
  const std::string time = left ? tr("left")
                           : performance.time_ms() > 0
                               ? format_tenths(Millis(performance.time_ms()))
                               : "–";
  if (visible_columns.time != nullptr)
    canvas.draw_text(time, columns.time, style.with_alignment(Align::Right));
  if (visible_columns.score)
    canvas.draw_text(format_score(performance.score()), columns.score,
                     style.with_alignment(Align::Right));
  if (visible_columns.rating) draw_rating(ui, columns.rating, row.rating, row.rating_change, style);
  if (visible_columns.when)
    canvas.draw_text(row.played_at, columns.played_at,
                     {18, row.is_own, ui.theme.muted, Align::Right});
}

void draw_rating(const ui::Ui& ui, Rect area, uint32_t rating, int32_t change,
                 const ui::TextStyle& style) {
  if (change != 0) {
    const std::string text = std::format("{}{}", change > 0 ? "+" : "−", std::abs(int64_t{change}));
    const ui::TextStyle small{style.size - 4, true, change > 0 ? ui.theme.success : ui.theme.muted,
                              Align::Right};
    ui.canvas.draw_text(
        text, area.cut_right(std::max(30.0, ui.canvas.measure_text(text, small)), 5), small);
  }
  ui.canvas.draw_text(rating > 0 ? format_score(rating) : "–", area,
                      style.with_alignment(Align::Right));
}

}  // namespace race2048::client
