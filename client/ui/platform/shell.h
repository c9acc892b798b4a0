// Owns SDL, the window and the loop. It sleeps until something changes, and never draws faster
// than the display.
#pragma once

#include <memory>
#include <string>

#include "client/ui/platform/scene.h"
#include "client/ui/platform/sound.h"
#include "shared/base/result.h"

namespace race2048::ui {

class Shell {
 public:
  static Result<std::unique_ptr<Shell>> open();
  virtual ~Shell() = default;

  // Until the window is closed, or request_quit().
  virtual void run(Scene& scene) = 0;
  virtual void play_sound(Sound sound, double volume) = 0;
};

// These require an open Shell. wake_shell() schedules a scene update, and is thread-safe.
void wake_shell();
void request_quit();
void copy_to_clipboard(const std::string& text);

// The directory of the executable, ending in a separator.
std::string get_program_directory();

}  // namespace race2048::ui
