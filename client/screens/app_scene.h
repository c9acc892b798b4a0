// The scene that the shell runs. It connects the two layers: it shows the screen for the
// controller's route, gives it the time, and passes its actions to the controller.
#pragma once

#include <memory>

#include "client/app/app_controller.h"
#include "client/screens/common/screen.h"
#include "client/ui/platform/scene.h"
#include "client/ui/render/backdrop.h"

namespace race2048::client {

class AppScene final : public ui::Scene {
 public:
  explicit AppScene(AppController& controller) : controller_(controller) {}

  void handle_input(const ui::Input& input) override;
  void update(Seconds step) override;
  void draw(ui::Canvas& canvas) override;
  std::string get_title() const override;
  ui::Appearance get_appearance() const override;
  bool on_close_request(bool by_player) override;

 private:
  const Settings& get_settings() const { return controller_.get_state().get_settings(); }
  AppActions handle_key_press(ui::KeyPress press);
  void set_gamepad_active(bool is_active);
  void switch_screen(Instant now);

  AppController& controller_;
  ui::Backdrop backdrop_;
  Route screen_route_;
  std::unique_ptr<Screen> screen_;
  // Keeps its state while another screen covers it.
  std::unique_ptr<Screen> covered_solo_screen_;
  Instant close_confirmation_deadline_;
};

}  // namespace race2048::client
