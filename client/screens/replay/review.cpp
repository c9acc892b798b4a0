#include "client/screens/replay/review.h"

#include <format>

#include "client/model/playback.h"
#include "client/screens/common/common_widgets.h"
#include "client/ui/render/board_view.h"
#include "shared/base/format.h"

namespace race2048::client {
namespace {

using ui::Align;
using ui::Rect;

// Avoids flashing the progress bar for a short game.
constexpr Millis kProgressDisplayDelay{200};

// On the edge of the board that the move goes to.
void draw_move_marker(const ui::Ui& ui, const Rect& square, Direction direction, const char* label,
                      ui::Colour colour) {
  constexpr std::array<ui::Point, 4> kDirectionVectors{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
  const ui::Point direction_vector = kDirectionVectors[static_cast<size_t>(direction)];
  const double distance = square.w / 2 + (direction_vector.x != 0 ? 48 : 34);
  Rect area = Rect::from_centre({square.get_centre().x + direction_vector.x * distance,
                                 square.get_centre().y + direction_vector.y * distance},
                                88, 52);
  ui.canvas.draw_text(get_arrow_symbol(direction), area.cut_top(32),
                      {32, true, colour, Align::Centre});
  ui.canvas.draw_text(label, area, {16, true, colour, Align::Centre});
}

}  // namespace

ReviewScreen::ReviewScreen(const ScreenContext& context, const ReviewRoute& route)
    : Screen(context),
      opened_(route.replay),
      review_(opened_->replay->options.rules),
      worker_([this](const std::stop_token& stop) { analyze_moves(stop); }) {}

void ReviewScreen::analyze_moves(const std::stop_token& stop) {
  const std::vector<PlayedMove> moves = extract_moves(*opened_->replay, opened_->get_seat());
  for (size_t index = 0; index < moves.size() && !stop.stop_requested(); ++index) {
    review_.evaluate_move(moves[index]);
    progress_ = static_cast<double>(index) / static_cast<double>(moves.size());
  }
  done_ = true;
}

void ReviewScreen::lay_out_page(const ui::Ui& ui, Rect page) {
  const pb::Performance& result = opened_->get_result();
  Rect line = draw_heading(ui, page, tr("Review"), result.player().name());
  const ui::Button watch{"replay", tr("Replay"),
                         bind_action(action::OpenReplay{opened_, ReplayPurpose::Watch})};
  ui.draw_button(line.cut_right(130).make_centred(130, 42), watch);
  if (const auto& racers = opened_->replay->racers; racers.size() > 1) {
    const auto next = [this, player = racers[(opened_->get_seat() + 1) % racers.size()].id()] {
      const auto replay = std::make_shared<OpenedReplay>(*opened_);
      replay->player = player;
      emit_action(action::OpenReplay{replay, ReplayPurpose::Review});
    };
    line.cut_right(10);
    ui.draw_button(line.cut_right(160).make_centred(160, 42), {"next", tr("Next player"), next});
  }
  if (!done_) return draw_progress(ui, page);
  if (!review_.has_rated_moves())
    return draw_message(ui, ui.draw_panel(page), tr("Nothing to review"),
                        tr("This player made no move."));

  Rect side = ui.canvas.is_portrait() ? page.cut_bottom(440, 16)
                                      : page.cut_left(std::max(page.w * 0.38, 380.0), 16);
  Rect summary = ui.draw_panel(side.cut_top(112, 14));
  ui.canvas.draw_text(tr("{}% accuracy", static_cast<int>(review_.get_accuracy())),
                      summary.cut_top(46), ui.get_bold_style(36));
  ui.canvas.draw_text(tr("Judged on each board, not on the tiles to come."), summary,
                      ui.get_muted_style());
  const Rect panel = ui.draw_panel(page);
  if (review_.get_mistakes().empty())
    return draw_message(ui, panel, tr("No costly move"),
                        tr("A deeper search would have played much the same."));
  lay_out_mistakes(ui, ui.draw_panel(side, 16));

  const Review::Mistake& mistake = review_.get_mistakes()[mistakes_.get_selected_index()];
  const double length = std::min(panel.w - 180, panel.h - 120);
  const Rect square = panel.make_centred(length, length);
  ui::draw_static_board(ui.canvas, mistake.move.board, square);
  draw_move_marker(ui, square, mistake.move.direction, tr("Played"), ui.theme.accent);
  draw_move_marker(ui, square, mistake.best_direction, tr("Better"), ui.theme.success);
}

void ReviewScreen::draw_progress(const ui::Ui& ui, Rect page) const {
  ui.canvas.request_redraw(Millis(50));
  if (get_time() < opened_at_ + kProgressDisplayDelay) return;
  Rect block = page.make_centred(420, 60);
  ui.canvas.draw_text(tr("Reviewing"), block.cut_top(36, 12),
                      ui.get_bold_style(24).with_alignment(Align::Centre));
  ui.canvas.fill_rect(block, ui.theme.control, 6);
  ui.canvas.fill_rect(block.cut_left(block.w * progress_), ui.theme.accent, 6);
}

void ReviewScreen::lay_out_mistakes(const ui::Ui& ui, Rect panel) {
  const Rect header = panel.cut_top(18, 8);
  ui.draw_caption(tr("COSTLIEST MOVES"), header);
  ui.draw_caption(tr("PROSPECTS LOST"), header, Align::Right);
  const auto draw_row = [&](size_t index, Rect row, ui::RowState state) {
    const Review::Mistake& mistake = review_.get_mistakes()[index];
    if (state.selected) ui.canvas.draw_surface(row, ui.theme.card, 8);
    row = row.inset_by(12, 0);
    ui.canvas.draw_text(std::format("{:.1f}%", 100 * mistake.cost), row.cut_right(70),
                        ui.get_body_style().with_alignment(Align::Right));
    ui.canvas.draw_text(tr("Move {}", format_score(mistake.move_number)), row.cut_left(row.w / 2),
                        ui.get_bold_style());
    ui.canvas.draw_text(tr("{0}, not {1}", get_arrow_symbol(mistake.best_direction),
                           get_arrow_symbol(mistake.move.direction)),
                        row, ui.get_body_style());
  };
  mistakes_.draw(ui, panel, {"mistakes", review_.get_mistakes().size(), 42, 0, draw_row});
}

}  // namespace race2048::client
