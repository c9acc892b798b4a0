// The interactive elements of a screen. Widgets declare them on every frame; focus, hover and
// press state persist by id.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "client/ui/platform/input.h"

namespace race2048::ui {

using Action = std::function<void()>;

struct Control {
  std::string id;
  Rect area;
  Action on_activate;  // A click, Enter or Space.
  // Receives key and text input first while focused, scroll input while hovered, and pointer input
  // while it or a child is pressed. Returns true if it consumed the input; a consumed drag cancels
  // the click.
  std::function<bool(const Input&)> on_input;
  // Set on a child control: a click focuses the parent, and keyboard navigation skips the child.
  std::string parent_id;
  bool pointer_only = false;
};

struct ControlState {
  bool focused = false;
  bool hovered = false;
  bool pressed = false;
};

class Controls {
 public:
  // `default_id` has the focus until the player moves it, and receives an unhandled Enter. If
  // `covered` by a dialog, controls show neither focus nor hover.
  void begin_frame(std::string default_id, bool covered = false);
  ControlState add(Control control);
  // True if the focused control has gone, and the screen must be drawn again.
  bool end_frame();

  // An empty `id` returns the focus to the default control.
  void set_focus(std::string id) { focused_id_ = std::move(id); }
  const std::string& get_focused_id() const {
    return focused_id_.empty() ? default_id_ : focused_id_;
  }
  bool handle_input(const Input& input);

 private:
  const Control* find(const std::string& id) const;
  bool handle_pointer(const Pointer& pointer);
  bool handle_key(Key key, const Control* focused);
  void cycle_focus(int step);
  void move_focus_toward(const Control& from, Point direction);

  std::vector<Control> controls_;
  std::string default_id_;
  std::string focused_id_;
  std::string pressed_id_;
  std::string dragged_id_;
  bool covered_ = false;
  Point pointer_{-1, -1};
  Point press_position_;
};

}  // namespace race2048::ui
