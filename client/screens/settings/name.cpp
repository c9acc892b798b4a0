#include "client/screens/settings/name.h"

#include "client/screens/common/common_widgets.h"
#include "shared/wire/names.h"

namespace race2048::client {

NameScreen::NameScreen(const ScreenContext& context)
    : Screen(context),
      field_(get_name_error() != nullptr ? get_name_error()->free_name()
                                         : get_state().get_player_name(),
             limits::kMaxPlayerNameLength) {}

void NameScreen::lay_out_page(const ui::Ui& ui, ui::Rect page) {
  const pb::Error* name_error = get_name_error();
  if (name_error != nullptr && name_error->code() == pb::ERROR_CLAIM_PENDING) {
    ui.canvas.request_redraw(Millis(250));
    return draw_card(ui, tr("Show the host this code: {}", name_error->claim_code()),
                     tr("Once they approve, {} is yours on this computer, with all its history.",
                        get_state().get_player_name()),
                     {"continue", tr("Cancel"), [this] { on_back(); }},
                     {{"variant", tr("Use another name"),
                       bind_action(action::SetName{name_error->free_name()})}});
  }

  ui::Rect column = page.make_centred(480, name_error != nullptr ? 460 : 440);
  draw_logo(ui, column.cut_top(104, 36).inset_by(52, 0));
  ui::Rect card = ui.draw_panel(column, 28);
  ui.canvas.draw_text(tr("What should we call you?"), card.cut_top(34, 16), ui.get_bold_style(26));
  draw_text_field(ui, field_, card.cut_top(56, 14),
                  {"name", tr("Your name"), [this] { submit_name(); }});
  ui::Rect buttons = card.cut_bottom(56);
  if (name_error != nullptr) {
    ui.draw_buttons(buttons, {{"claim", tr("That's me"), bind_action(action::ClaimName()),
                               ui::ButtonKind::OnPanel}});
  }
  ui.draw_button(buttons,
                 {"continue", tr("Continue"), [this] { submit_name(); }, ui::ButtonKind::Primary});

  std::string error_text = validation_error_;
  if (error_text.empty() && name_error != nullptr) {
    error_text = tr("Someone on this server is called {}, or nearly. The name above is free.",
                    get_state().get_player_name());
  }
  if (error_text.empty()) {
    ui.canvas.draw_paragraph(tr("Your rivals see this name, and your results are listed under it."),
                             card, ui.get_muted_style());
  } else {
    ui.canvas.draw_paragraph(error_text, card, {15, true, ui.theme.accent});
  }
}

void NameScreen::on_update(Seconds /*step*/) {
  const pb::Error* name_error = get_name_error();
  if (name_error == nullptr) return;
  const bool pending = name_error->code() == pb::ERROR_CLAIM_PENDING;
  if (std::exchange(claim_pending_, pending) && !pending)
    validation_error_ = tr("The host has declined your claim.");
}

std::vector<ui::Hint> NameScreen::get_hints() {
  return make_menu_hints(is_first_run() ? tr("Skip") : tr("Cancel"));
}

void NameScreen::on_back() {
  if (get_name_error() != nullptr) return emit_action(action::ReturnHome());
  emit_action(action::CloseRoute());
  // An intent that waited for a name continues with the suggested one.
  if (get_state().connection == nullptr) emit_action(action::RetryConnection());
}

void NameScreen::submit_name() {
  const auto name = normalise_name(field_.get_text(), limits::kMaxPlayerNameLength);
  if (name) return emit_action(action::SetName{*name});
  validation_error_ = name.error().message;
}

}  // namespace race2048::client
