// Turns SDL's events into Input.
#pragma once

#include <map>
#include <optional>

#include "client/ui/platform/input.h"
#include "client/ui/platform/sdl.h"

namespace race2048::ui {

// One window's size, measured two ways. On a HiDPI display neither is its size in pixels.
struct WindowExtent {
  Point points{1, 1};  // Mouse coordinates.
  Point units{1, 1};   // Layout units.
};

class InputReader {
 public:
  // Also opens and closes gamepads as they are plugged in and out.
  std::optional<Input> read(const SDL_Event& event, const WindowExtent& extent);

 private:
  struct Gamepad {
    Owned<SDL_GameController, SDL_GameControllerClose> controller;
    Point stick;
    bool stick_deflected = false;
  };

  std::optional<Input> read_finger(const SDL_TouchFingerEvent& event, const WindowExtent& extent);
  std::optional<Input> read_stick(const SDL_ControllerAxisEvent& event);

  std::map<SDL_JoystickID, Gamepad> gamepads_;
  std::optional<SDL_FingerID> finger_;  // The first finger down; others are ignored.
};

}  // namespace race2048::ui
