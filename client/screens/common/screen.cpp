#include "client/screens/common/screen.h"

#include "client/screens/common/common_widgets.h"
#include "client/screens/common/host_dialogs.h"
#include "client/ui/widgets/keypad.h"

namespace race2048::client {
namespace {

constexpr double kMaxPageWidth = 1400;
constexpr double kMaxPageHeight = 900;

void draw_notification(const ui::Ui& ui, const std::string& message, const ui::Rect& line) {
  const ui::TextStyle style{16, true, ui.theme.page, ui::Align::Centre};
  const ui::Rect area =
      line.make_centred(std::min(ui.canvas.measure_text(message, style) + 40, line.w), 36);
  ui.canvas.fill_rect(area, ui.theme.text, 10);
  ui.canvas.draw_text(message, area.inset_by(16, 0), style);
  ui.canvas.request_redraw(Millis(250));
}

// Drawn in the margin above the page, for as long as the error persists.
void draw_alert(const ui::Ui& ui, const std::string& message) {
  const ui::Rect bar = ui.canvas.get_bounds().cut_top(23);
  ui.canvas.fill_rect(bar, ui.theme.accent);
  ui.canvas.draw_text(message, bar.inset_by(12, 0),
                      {15, true, ui.theme.on_accent, ui::Align::Centre});
}

}  // namespace

AppActions Screen::handle_input(const ui::Input& input, Instant now) {
  set_time(now);
  dispatch_input(input);
  return take_actions();
}

AppActions Screen::update(Seconds step, Instant now) {
  set_time(now);
  on_update(step);
  update_settings_alert();
  update_claim_dialog();
  return take_actions();
}

void Screen::dispatch_input(const ui::Input& input) {
  const bool escape = ui::get_key(input) == ui::Key::Escape;
  if (dialogs_.empty()) {
    if (!on_input(input) && !controls_.handle_input(input) && escape) on_back();
    return;
  }
  // A copy, since a control may close the dialog that owns it.
  const std::shared_ptr<OpenDialog> open = dialogs_.back();
  if (open->dialog.on_input && open->dialog.on_input(input)) return;
  if (!open->controls.handle_input(input) && escape) close_dialog();
}

// Each new screen shows the error again, until the player has dismissed it.
void Screen::update_settings_alert() {
  if (!settings_alert_.expired()) return;
  if (std::exchange(settings_alert_shown_, false))
    return emit_action(action::DismissSettingsError());
  const auto& error = get_state().settings_store.get_error();
  if (!error) return;
  open_confirm_dialog(
      {tr("Your settings are not being saved"),
       *error + '\n' + tr("The file is left as it is. Changes last until the game is closed."),
       tr("OK")});
  settings_alert_ = dialogs_.back();
  settings_alert_shown_ = true;
}

void Screen::update_claim_dialog() {
  const AdminClient* admin_client = get_state().admin_client;
  if (admin_client == nullptr || !is_interruptible() ||
      get_connection().get_intent().kind == ConnectIntent::Kind::Solo)
    return;
  emit_action(action::PollClaims());
  // Not while the host is typing, or Enter would answer the dialog unseen.
  if (has_dialog() || controls_.get_focused_id() == "say") return;
  if (const auto* claim = admin_client->find_due_claim(get_time())) {
    emit_action(action::DeferClaim{claim->code()});
    open_confirm_dialog(make_claim_dialog(*this, *claim));
  }
}

void Screen::draw(ui::Canvas& canvas) {
  const ui::Rect bounds = canvas.get_bounds();
  ui::Rect page =
      bounds
          .make_centred(std::min(bounds.w, kMaxPageWidth),
                        std::min(bounds.h, canvas.is_portrait() ? kMaxPageWidth : kMaxPageHeight))
          .inset_by(bounds.w < 1200 ? 24 : 40, 0);
  page.cut_top(24);
  page.cut_bottom(8);
  const ui::Rect footer = page.cut_bottom(30, 16);

  const ui::Ui ui{canvas, controls_};
  controls_.begin_frame(get_default_control_id(), !dialogs_.empty());
  lay_out_page(ui, page);
  if (dialogs_.empty()) ui.draw_hints(footer, get_hints(), get_state().view.is_gamepad_active);
  if (controls_.end_frame()) canvas.request_redraw({});

  if (!dialogs_.empty()) {
    OpenDialog& open = *dialogs_.back();
    canvas.fill_rect(bounds, ui::make_rgb(0).with_opacity(0.45));
    open.controls.begin_frame(open.dialog.default_control_id);
    open.dialog.lay_out({canvas, open.controls});
    if (open.controls.end_frame()) canvas.request_redraw({});
  }
  if (const auto& alert = get_state().alert) draw_alert(ui, *alert);
  if (const auto message = get_state().notifications.get_text(get_time()))
    draw_notification(ui, *message, footer);
}

void Screen::open_dialog(Dialog dialog) {
  dialogs_.push_back(std::make_shared<OpenDialog>(OpenDialog{std::move(dialog)}));
}

void Screen::close_dialog() {
  if (!dialogs_.empty()) dialogs_.pop_back();
}

void Screen::open_confirm_dialog(const ConfirmDialog& dialog) {
  const ui::Button cancel_button{"keep", dialog.cancel_label, [this] { close_dialog(); }};
  const ui::Button confirm = make_closing_button({"act", dialog.confirm_label, dialog.on_confirm});
  const ui::Button main = dialog.focus_confirm ? confirm : cancel_button;
  const std::vector others{make_closing_button(dialog.extra_button),
                           dialog.focus_confirm ? cancel_button : confirm};
  open_dialog({main.id, [=](const ui::Ui& ui) {
                 draw_card(ui, dialog.heading, dialog.text, main, others);
               }});
}

void Screen::open_menu(const std::string& heading, std::vector<ui::Button> buttons) {
  buttons.push_back({"close", tr("Close"), [] {}});
  for (ui::Button& button : buttons) {
    button = make_closing_button(button);
    button.kind = ui::ButtonKind::OnPanel;
  }
  open_dialog({buttons.front().id, [=](const ui::Ui& ui) {
                 ui::Rect card =
                     ui.draw_panel(ui.canvas.get_bounds().make_centred(
                                       420, 94 + 66 * static_cast<double>(buttons.size())),
                                   28);
                 ui.canvas.draw_text(heading, card.cut_top(36, 14), ui.get_bold_style(28));
                 for (const ui::Button& button : buttons)
                   ui.draw_button(card.cut_top(54, 12), button);
               }});
}

ui::Button Screen::make_closing_button(ui::Button button) {
  button.action = [this, confirm = button.action] {
    dialogs_.clear();
    confirm();
  };
  return button;
}

void Screen::draw_text_field(const ui::Ui& ui, ui::TextField& field, const ui::Rect& area,
                             ui::FieldSetup setup) {
  setup.on_keypad = [this, &field, on_enter = setup.on_enter] {
    const auto keypad = std::make_shared<ui::Keypad>(field, [this, on_enter] {
      close_dialog();
      on_enter();
    });
    const auto lay_out = [keypad](const ui::Ui& dialog_ui) {
      const auto [width, height] = ui::Keypad::kSize;
      keypad->draw(dialog_ui,
                   dialog_ui.draw_panel(
                       dialog_ui.canvas.get_bounds().make_centred(width + 48, height + 48), 24));
    };
    const auto forward_typing = [&field](const ui::Input& input) {
      const bool erases = ui::get_key(input) == ui::Key::Backspace;
      return (erases || std::holds_alternative<ui::TextEvent>(input)) && field.handle_input(input);
    };
    open_dialog({ui::Keypad::kFirstKey, lay_out, forward_typing});
  };
  field.draw(ui, area, setup);
}

std::vector<ui::Hint> Screen::make_menu_hints(const std::string& back_description) {
  std::vector<ui::Hint> hints{{kArrows, kArrows, tr("Choose")}, {"Enter", "A", tr("Select")}};
  if (!back_description.empty()) hints.push_back(make_back_hint(back_description));
  return hints;
}

ui::Hint Screen::make_back_hint(std::string description) {
  return {"Esc", "B", std::move(description), [this] { on_back(); }};
}

}  // namespace race2048::client
