#include "client/screens/home/help.h"

#include "client/screens/common/common_widgets.h"
#include "client/ui/render/board_view.h"
#include "shared/rules/board_text.h"

namespace race2048::client {
namespace {

using ui::Rect;

struct HelpSection {
  const char* heading;
  const char* text;
  const char* board;  // Shown before and after a move to the right.
};

constexpr HelpSection kHelpSections[] = {
    {tr_noop("Slide"),
     tr_noop(
         "Every tile slides as far as it can, and a new one appears. Use the arrows, WASD or HJKL, "
         "drag, swipe, or play with a gamepad."),
     "2 0 0/0 4 0/8 2 0"},
    {tr_noop("Merge"),
     tr_noop("Equal tiles that meet become one, and add to your score. Make 2048 before the board "
             "fills "
             "up. It helps to keep your largest tile in a corner."),
     "2 0 2/4 16 16/0 64 64"},
    {tr_noop("Race"),
     tr_noop("Everyone gets the same tiles, at up to 10 moves a second. The modes go from "
             "Sprint, to a goal tile, to Battle, where big merges send stones."),
     "0 2 4/0 8 32/8 256 256"},
};

void draw_section(const ui::Ui& ui, Rect card, const HelpSection& section) {
  constexpr double kArrowWidth = 36;
  const bool wide = ui.canvas.is_portrait();
  Rect boards = wide ? card.cut_left(270, 24) : card.cut_top((card.w - kArrowWidth) / 2, 20);
  const double side = (boards.w - kArrowWidth) / 2;
  boards = boards.make_centred(boards.w, side);
  const Board before = *parse_board(section.board);
  ui::draw_static_board(ui.canvas, before, boards.cut_left(side));
  ui::draw_static_board(ui.canvas, slide_board(before, Direction::Right).board,
                        boards.cut_right(side));
  Rect key = boards.make_centred(26, 26);
  ui.canvas.draw_surface(key, ui.theme.control, 6);
  ui.canvas.draw_text("→", key, ui.get_bold_style(16).with_alignment(ui::Align::Centre));

  const double height =
      40 + ui.canvas.measure_paragraph_height(tr(section.text), card.w, ui.get_body_style(17));
  if (wide) card = card.make_centred(card.w, height);
  ui.canvas.draw_text(tr(section.heading), card.cut_top(32, 8), ui.get_bold_style(26));
  ui.canvas.draw_paragraph(tr(section.text), card, ui.get_body_style(17));
}

}  // namespace

void HelpScreen::lay_out_page(const ui::Ui& ui, Rect page) {
  const bool portrait = ui.canvas.is_portrait();
  page = page.make_centred(std::min(page.w, 1200.0), std::min(page.h, portrait ? 900.0 : 545.0));
  draw_heading(ui, page, get_title(), "");
  ui.draw_button(page.cut_bottom(60, 20).cut_right(260),
                 {"done", tr("Done"), [this] { on_back(); }, ui::ButtonKind::Primary});
  const double section_length =
      ui::divide_length(portrait ? page.h : page.w, std::size(kHelpSections), 16);
  for (const HelpSection& section : kHelpSections) {
    draw_section(ui,
                 ui.draw_panel(portrait ? page.cut_top(section_length, 16)
                                        : page.cut_left(section_length, 16)),
                 section);
  }
}

std::vector<ui::Hint> HelpScreen::get_hints() {
  return {make_back_hint(tr("Back")), {"F11", "", tr("Full screen")}};
}

}  // namespace race2048::client
