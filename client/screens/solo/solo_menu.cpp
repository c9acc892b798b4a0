#include "client/screens/solo/solo_menu.h"

#include "client/screens/common/common_widgets.h"
#include "client/screens/common/option_choices.h"

namespace race2048::client {

void lay_out_solo_menu(const ui::Ui& ui, const RaceOptions& options,
                       const SoloMenuActions& actions) {
  ui::Rect card = ui.draw_panel(ui.canvas.get_bounds().make_centred(560, 476), 28);
  ui.draw_button(card.cut_top(58, 24),
                 {"resume", tr("Resume"), actions.resume, ui::ButtonKind::Primary});

  const OptionChoices choices = make_option_choices(options, kModes, actions.choose);
  const auto choose_practice = [options, choose = actions.choose](size_t index) {
    RaceOptions picked = options;
    picked.practice = index == 1;
    choose(picked);
  };
  draw_labelled_choice(ui, card.cut_top(40, 12), tr("Board"), choices.size);
  draw_labelled_choice(ui, card.cut_top(40, 12), tr("Rules"), choices.rules);
  draw_labelled_choice(ui, card.cut_top(40, 10), tr("Game"),
                       {"practice",
                        {tr("Ranked"), tr("Practice, with undo")},
                        options.practice ? 1U : 0U,
                        choose_practice});
  ui.canvas.draw_paragraph(tr("Each choice keeps its own game, so switching loses nothing."),
                           card.cut_top(46), ui.get_muted_style());

  const double half = (card.w - 14) / 2;
  ui::Rect bottom = card.cut_bottom(54, 14);
  ui::Rect top = card.cut_bottom(54);
  constexpr auto kPlain = ui::ButtonKind::OnPanel;
  ui.draw_button(top.cut_left(half, 14),
                 {"leaderboard", tr("Leaderboard"), actions.leaderboard, kPlain});
  ui.draw_button(top, {"settings", tr("Settings"), actions.settings, kPlain});
  if (actions.resign)
    ui.draw_button(bottom.cut_left(half, 14), {"resign", tr("Resign"), actions.resign, kPlain});
  ui.draw_button(bottom, {"home", tr("Home"), actions.home, kPlain});
}

}  // namespace race2048::client
