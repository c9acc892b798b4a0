#include "client/screens/results/podium.h"

#include "client/screens/common/common_widgets.h"
#include "client/screens/common/ready_button.h"
#include "client/screens/common/start_status.h"

namespace race2048::client {

using ui::Align;
using ui::Rect;

PodiumScreen::PodiumScreen(const ScreenContext& context)
    : Screen(context), series_(get_session().get_room()->series()) {
  ui::add_confetti(confetti_);
  play_sound({ui::Sound::Kind::Win});
}

void PodiumScreen::on_update(Seconds step) {
  confetti_.update(step);
  emit_action(action::ShowNewChatLine());
}

void PodiumScreen::lay_out_page(const ui::Ui& ui, Rect page) {
  lay_out_start_status(ui, *this, page);
  Rect buttons = page.cut_bottom(60, 20);
  const pb::Player& winner = series_.scores(0).player();
  const std::string headline = winner.id() == get_session().get_player_id()
                                   ? tr("You win the series!")
                                   : tr("{} wins the series!", winner.name());
  ui.canvas.draw_text(tr_count("After {} race", "After {} races", series_.played()),
                      page.cut_top(24), {16, true, ui.theme.muted});
  ui.canvas.draw_text(
      headline, page.cut_top(66, 16),
      ui.get_bold_style(
          std::min(52.0, 51 * page.w / ui.canvas.measure_text(headline, ui.get_bold_style(52)))));

  lay_out_standings(ui, ui.draw_panel(ui.canvas.is_portrait()
                                          ? page.cut_bottom(page.h * 0.42, 20)
                                          : page.cut_right(std::max(page.w * 0.32, 320.0), 28),
                                      16));
  draw_podium(ui, page);
  ui.draw_buttons(buttons,
                  {{"lobby", tr("Lobby"), [this] { on_back(); }}, make_secondary_button(*this)});
  ui.draw_button(buttons.cut_right(std::min(440.0, buttons.w)),
                 make_rematch_button(*this, tr("New series")));
  confetti_.draw(ui.canvas, page.get_centre(), 420);
}

void PodiumScreen::draw_podium(const ui::Ui& ui, const Rect& area) const {
  constexpr std::array kColumns{1, 0, 2};
  const double width = ui::divide_length(area.w, 3, 12);
  for (int rank = 0; rank < std::min(3, series_.scores_size()); ++rank) {
    const pb::Series::Score& score = series_.scores(rank);
    Rect column{area.x + kColumns[rank] * (width + 12), area.y, width, area.h};
    const Rect step = column.cut_bottom((area.h - 90) * (1 - 0.24 * rank), 8);
    const ui::TileColours medal = ui.theme.medals[rank];
    ui.canvas.draw_surface(step, medal.background, 14);
    Rect face = step.make_centred(width, 110);
    ui.canvas.draw_text(std::to_string(rank + 1), face.cut_top(78),
                        {72, true, medal.foreground, Align::Centre});
    ui.canvas.draw_text(tr_count("{} point", "{} points", score.points()), face,
                        {24, true, medal.foreground, Align::Centre});
    const std::string& name = score.player().name();
    const double size =
        std::clamp(33 * width / ui.canvas.measure_text(name, ui.get_bold_style(34)), 18.0, 34.0);
    ui.canvas.draw_text(name, column.cut_bottom(44, 4),
                        ui.get_bold_style(size).with_alignment(Align::Centre));
    ui.canvas.draw_disc(column.cut_bottom(28).get_centre(), 26,
                        ui.theme.get_player_colour(score.player().colour()));
  }
}

void PodiumScreen::lay_out_standings(const ui::Ui& ui, Rect panel) {
  const auto draw_row = [&](size_t index, Rect row, ui::RowState) {
    const pb::Series::Score& score = series_.scores(static_cast<int>(index));
    if (score.player().id() == get_session().get_player_id())
      ui.canvas.draw_surface(row, ui.theme.card, 8);
    row = row.inset_by(10, 0);
    ui.canvas.draw_text(std::to_string(index + 1), row.cut_left(34, 12),
                        ui.get_muted_style(20).with_alignment(Align::Right));
    ui.canvas.draw_text(std::to_string(score.points()), row.cut_right(50, 8),
                        ui.get_bold_style(20).with_alignment(Align::Right));
    draw_player(ui, row, score.player(), ui.get_body_style(20));
  };
  standings_.draw(ui, panel,
                  {"tally", static_cast<size_t>(series_.scores_size()), 42, 0, draw_row});
}

}  // namespace race2048::client
