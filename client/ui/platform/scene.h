// The interface between the shell and the game.
#pragma once

#include <string>

#include "client/ui/platform/input.h"
#include "client/ui/render/canvas.h"

namespace race2048::ui {

struct Appearance {
  const Theme* theme = &get_themes().front();
  bool full_screen = false;
  bool inhibits_idle = false;  // No screensaver, and no sleep for lack of input.
};

// Between any two inputs, a scene is updated and drawn.
class Scene {
 public:
  virtual ~Scene() = default;

  virtual void handle_input(const Input& input) = 0;
  // `step` is for animation alone, and is at most 50 ms.
  virtual void update(Seconds /*step*/) {}
  virtual void draw(Canvas& canvas) = 0;
  virtual std::string get_title() const = 0;
  // Returns false to keep the window open, so that the scene can confirm first. `by_player` is
  // false for a signal, as when the desktop session ends.
  virtual bool on_close_request(bool /*by_player*/) { return true; }
  virtual Appearance get_appearance() const { return {}; }
};

}  // namespace race2048::ui
