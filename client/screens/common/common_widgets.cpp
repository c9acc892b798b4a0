#include "client/screens/common/common_widgets.h"

#include <numbers>

#include "client/ui/render/actors.h"

namespace race2048::client {

using ui::Align;
using ui::Rect;

void draw_logo(const ui::Ui& ui, Rect area) {
  constexpr Cell k2048 = 11;
  const double side = area.h;
  ui::draw_tile(ui.canvas, k2048, area.cut_left(side, side * 0.19));
  ui.canvas.draw_text("Race", area.cut_top(side * 0.68), ui.get_bold_style(side * 0.56));
  ui.canvas.draw_text(tr("The same tiles for everyone."), area.cut_top(side * 0.2),
                      ui.get_muted_style(side * 0.175));
}

Rect draw_heading(const ui::Ui& ui, Rect& page, std::string_view title, std::string_view subtitle) {
  Rect line = page.cut_top(56, 14);
  line.cut_left(
      ui.canvas.draw_text(title, {line.x, line.y, line.w * 0.62, line.h}, ui.get_bold_style(34)),
      14);
  const Rect on_baseline{line.x, line.y + 5.5, line.w, line.h};
  line.cut_left(ui.canvas.draw_text(subtitle, on_baseline, ui.get_muted_style(18)));
  return line;
}

void draw_player(const ui::Ui& ui, Rect line, const pb::Player& player, ui::TextStyle style,
                 Dot dot, bool owner) {
  if (dot == Dot::Shown) {
    const double diameter = style.size * 0.78;
    ui.canvas.draw_disc(line.cut_left(diameter, diameter * 0.7).get_centre(), diameter,
                        ui.theme.get_player_colour(player.colour()));
  }
  constexpr double kTagWidth = 54;
  // Tags are drawn only if the whole name, or 110 units of it, still fits.
  const bool tags_fit =
      line.w > kTagWidth + std::min(ui.canvas.measure_text(player.name(), style), 110.0);
  const int tags = tags_fit ? int{player.bot()} + int{owner} : 0;
  const Rect name{line.x, line.y, line.w - tags * kTagWidth, line.h};
  line.cut_left(ui.canvas.draw_text(player.name(), name, style), 10);
  if (tags_fit && owner) ui.draw_tag(tr("HOST"), line);
  if (tags_fit && player.bot()) ui.draw_tag(tr("BOT"), line);
}

void draw_message(const ui::Ui& ui, const Rect& area, std::string_view heading,
                  std::string_view explanation) {
  const ui::TextStyle style = ui.get_muted_style(16).with_alignment(Align::Centre);
  const double width = std::min(area.w, 440.0);
  Rect block =
      area.make_centred(width, 38 + ui.canvas.measure_paragraph_height(explanation, width, style));
  ui.canvas.draw_text(heading, block.cut_top(30, 8),
                      ui.get_bold_style(21).with_alignment(Align::Centre));
  ui.canvas.draw_paragraph(explanation, block, style);
}

void draw_card(const ui::Ui& ui, std::string_view heading, std::string_view text, ui::Button main,
               std::vector<ui::Button> others) {
  constexpr double kWidth = 560;
  constexpr double kPadding = 30;
  const double text_height =
      ui.canvas.measure_paragraph_height(text, kWidth - 2 * kPadding, ui.get_body_style());
  Rect card =
      ui.draw_panel(ui.canvas.get_bounds().make_centred(kWidth, 192 + text_height), kPadding);
  ui.canvas.draw_text(heading, card.cut_top(36, 12), ui.get_bold_style(28));
  ui.canvas.draw_paragraph(text, card, ui.get_body_style());

  Rect buttons = card.cut_bottom(56);
  main.kind = ui::ButtonKind::Primary;
  for (ui::Button& other : others) {
    other.kind = ui::ButtonKind::OnPanel;
    if (!other.label.empty())
      ui.draw_button(
          buttons.cut_left(std::max(140.0, ui.measure_button_width(other, buttons.h)), 16), other);
  }
  ui.draw_button(buttons, main);
}

void draw_labelled_choice(const ui::Ui& ui, Rect line, std::string_view label,
                          const ui::Choice& choice) {
  ui.canvas.draw_text(label, line.cut_left(kLabelWidth), ui.get_muted_style(18));
  ui.draw_choice(line, choice);
}

void draw_callout(const ui::Ui& ui, const Rect& square, std::string_view word, Seconds age) {
  const double progress = std::min(age / Seconds(0.2), 1.0);
  const double scale = 0.6 + 0.4 * progress + 0.3 * std::sin(progress * std::numbers::pi);
  if (progress < 1) ui.canvas.request_redraw({});
  const ui::TextStyle style{30 * scale, true, ui.theme.on_accent, Align::Centre};
  const Rect pill = Rect::from_centre({square.get_centre().x, square.y + 6},
                                      ui.canvas.measure_text(word, style) + 56 * scale, 52 * scale);
  ui.canvas.fill_rect(pill, ui.theme.accent, pill.h / 2);
  ui.canvas.draw_text(word, pill, style);
}

void draw_warning(const ui::Ui& ui, const Rect& square, std::string_view text) {
  const ui::TextStyle style{20, true, ui.theme.on_accent, Align::Centre};
  const Rect pill = Rect::from_centre({square.get_centre().x, square.y - 2},
                                      ui.canvas.measure_text(text, style) + 40, 34);
  ui.canvas.fill_rect(pill, ui.theme.accent, pill.h / 2);
  ui.canvas.draw_text(text, pill, style);
}

std::string format_latency(Clock::duration latency) {
  return std::to_string(std::chrono::ceil<Millis>(latency).count()) + " ms";
}

}  // namespace race2048::client
