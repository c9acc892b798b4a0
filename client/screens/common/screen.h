// The base class of screens: widgets, with dialogs that can open over them. A screen reads its
// ScreenContext and returns actions; it has no other effect.
#pragma once

#include <memory>

#include "client/screens/common/screen_context.h"
#include "client/ui/widgets/text_field.h"

namespace race2048::client {

struct ConfirmDialog {
  std::string heading;
  std::string text;
  std::string cancel_label;   // The safe choice, focused by default.
  std::string confirm_label;  // Empty for a plain message.
  ui::Action on_confirm;
  ui::Button extra_button;     // Shown if it has a label.
  bool focus_confirm = false;  // For an action that the player has just requested.
};

class Screen : protected ScreenContext {
 public:
  explicit Screen(const ScreenContext& context) : ScreenContext(context) {}
  virtual ~Screen() = default;

  [[nodiscard]] AppActions handle_input(const ui::Input& input, Instant now);
  // `step` is for animation only.
  [[nodiscard]] AppActions update(Seconds step, Instant now);
  // Emits no action. The controls that it declares emit theirs in handle().
  void draw(ui::Canvas& canvas);
  virtual std::string get_title() const = 0;

  void open_confirm_dialog(const ConfirmDialog& dialog);

  // Whether F1 or an unsolicited dialog may interrupt this screen.
  virtual bool is_interruptible() const { return true; }

 protected:
  struct Dialog {
    std::string default_control_id;
    std::function<void(const ui::Ui&)> lay_out;
    // Receives input before the controls. Returns true if it consumed the input.
    std::function<bool(const ui::Input&)> on_input;
  };

  // Called before each draw.
  virtual void on_update(Seconds /*step*/) {}
  // Receives input before the controls, unless a dialog is open. Returns true if it consumed it.
  virtual bool on_input(const ui::Input& /*input*/) { return false; }
  // `page` is the window without its margins and the line of hints.
  virtual void lay_out_page(const ui::Ui& ui, ui::Rect page) = 0;
  virtual std::string get_default_control_id() const = 0;
  virtual std::vector<ui::Hint> get_hints() = 0;
  // Handles Esc.
  virtual void on_back() { emit_action(action::CloseRoute()); }

  void open_dialog(Dialog dialog);
  // Opens a dialog of `buttons` in a column. Each closes the dialog, then runs its action.
  void open_menu(const std::string& heading, std::vector<ui::Button> buttons);
  void close_dialog();
  bool has_dialog() const { return !dialogs_.empty(); }
  void draw_text_field(const ui::Ui& ui, ui::TextField& field, const ui::Rect& area,
                       ui::FieldSetup setup);

  std::vector<ui::Hint> make_menu_hints(const std::string& back_description);
  ui::Hint make_back_hint(std::string description);

  ui::Controls& get_controls() { return controls_; }

 private:
  struct OpenDialog {
    Dialog dialog;
    ui::Controls controls;
  };

  void dispatch_input(const ui::Input& input);
  void update_settings_alert();
  void update_claim_dialog();
  ui::Button make_closing_button(ui::Button button);

  ui::Controls controls_;
  std::weak_ptr<OpenDialog> settings_alert_;
  bool settings_alert_shown_ = false;
  std::vector<std::shared_ptr<OpenDialog>> dialogs_;  // Only the last is shown.
};

}  // namespace race2048::client
