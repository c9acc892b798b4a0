// The game executable on its own X server, driven by X events and observed through its title.
#pragma once

#include "client/ui/render/colour.h"
#include "tests/support/process.h"
#include "tests/support/temp_dir.h"

namespace race2048 {

class Window {
 public:
  explicit Window(const Command& arguments, const Command& machine = {});

  // Waits until the window title starts with the regex `title`. Throws on timeout.
  void wait_for_title(const std::string& title) const;
  std::string get_title() const { return run_xdotool({"getwindowfocus", "getwindowname"}); }
  void press_keys(const Command& keys) const { run_xdotool(Command{"key"} + keys); }
  void type_text(const std::string& text) const { run_xdotool({"type", text}); }
  void click_at(int x, int y) const;
  // Counts pixels of `colour` in the area of the race screen that shows the rivals' boards.
  int count_rival_area_pixels(ui::Colour colour) const;

  void set_keyboard_layout(const std::string& layout) const {
    run_or_throw(display_prefix_ + Command{"setxkbmap", layout});
  }

  int get_process_id() const { return game_.get_id(); }
  ProcessResult close(int signal = SIGTERM) { return game_.stop(signal); }

 private:
  std::string run_xdotool(const Command& arguments) const;

  TempDir framebuffer_directory_;
  Process x_server_;
  Command display_prefix_;
  Process game_;
};

}  // namespace race2048
