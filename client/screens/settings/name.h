// Asks for the player's name: on the first run, on request, and when a server says it is taken.
#pragma once

#include "client/screens/common/screen.h"
#include "client/ui/widgets/text_field.h"

namespace race2048::client {

class NameScreen final : public Screen {
 public:
  explicit NameScreen(const ScreenContext& context);

  std::string get_title() const override { return tr("Your name"); }

 private:
  void on_update(Seconds step) override;
  void lay_out_page(const ui::Ui& ui, ui::Rect page) override;
  std::string get_default_control_id() const override {
    return get_state().view.is_gamepad_active || claim_pending_ ? "continue" : "name";
  }
  bool is_interruptible() const override { return false; }
  std::vector<ui::Hint> get_hints() override;
  void on_back() override;

  bool is_first_run() const { return get_settings().name.empty(); }
  const pb::Error* get_name_error() const {
    return get_state().connection != nullptr ? get_connection().get_name_error() : nullptr;
  }
  void submit_name();

  ui::TextField field_;
  std::string validation_error_;
  bool claim_pending_ = false;  // Awaiting the host's decision.
};

}  // namespace race2048::client
