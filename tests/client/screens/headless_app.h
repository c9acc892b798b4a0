// The application without a window. Tests send it input and search its display list for text.
#pragma once

#include <functional>

#include "client/screens/app_scene.h"
#include "shared/os/wait.h"

namespace race2048::client {

class HeadlessApp {
 public:
  // An empty `name` leaves the profile's name unset, as on a first run.
  HeadlessApp(const std::filesystem::path& data_dir, const std::string& name);

  AppScene& get_scene() { return scene_; }
  AppController& get_controller() { return controller_; }
  const Settings& get_settings() const { return controller_.get_state().get_settings(); }
  Session& get_session() { return controller_.get_connection()->get_session(); }
  const LaneView& get_own_lane() {
    return get_session().get_race()->get_lanes()[get_session().get_race()->get_own_seat().value()];
  }
  ui::Fonts& get_fonts() { return *fonts_; }
  void resize_window(int width, int height);

  void send_input(const ui::Input& input);
  void press_key(ui::Key key) { send_input(ui::KeyPress{.key = key, .gamepad = uses_gamepad}); }
  // `position` is the key's name on a US keyboard, such as "W".
  void press_key_at(const std::string& position, bool repeat = false);
  // These translate `text`, then wait until it is displayed.
  void click_text(const std::string& text);
  void focus_text(const std::string& text);  // With Tab, or a gamepad's shoulder button.
  void select_text(const std::string& text);

  // Plays with pointer drags until the lane stops playing or `should_stop` returns true.
  void play_moves(int depth, const std::function<bool()>& should_stop = [] { return false; });

  // These process updates while waiting, with a 30 s timeout.
  [[nodiscard]] bool wait_until(const std::function<bool()>& predicate);
  [[nodiscard]] bool wait_for_text(const std::string& substring);
  void wait_for_answers();

  const ui::DisplayList& draw_frame(Seconds step = Millis(50));
  std::vector<ui::DrawCommand> find_texts(const std::string& substring);
  bool is_redraw_requested() const { return redraw_delay_.has_value(); }

  std::function<void()> on_wait;  // Called on each iteration of wait_until().
  bool uses_gamepad = false;
  std::vector<ui::Sound::Kind> sounds;

 private:
  ui::PixelRect find_text_bounds(const std::string& text);

  WakeEvent update_event_;
  std::unique_ptr<ui::Fonts> fonts_;
  AppController controller_;
  AppScene scene_{controller_};
  ui::DisplayList display_list_{1280, 720, {}};
  std::optional<Millis> redraw_delay_;
};

}  // namespace race2048::client
