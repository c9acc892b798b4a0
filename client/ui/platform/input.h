// Input as scenes see it, whatever device it came from.
#pragma once

#include <optional>
#include <string>
#include <variant>

#include "client/ui/render/geometry.h"
#include "shared/rules/slide.h"

namespace race2048::ui {

// What a key means in menus and text. These cannot be rebound.
enum class Key : uint8_t {
  Other,
  Up,
  Right,
  Down,
  Left,
  Enter,
  Space,
  Escape,
  Tab,
  BackTab,
  Backspace,
  Delete,
  Home,
  End,
  PageUp,
  PageDown,
  SelectAll,
  Copy,
  Cut,
  Help,
  FullScreen,
};

// What a key means on a board. The first four are the directions.
enum class Command : uint8_t { Up, Right, Down, Left, Undo, NewGame };

constexpr std::optional<Direction> to_direction(Command command) {
  return command <= Command::Left ? std::optional(static_cast<Direction>(command)) : std::nullopt;
}

// A physical key, independent of the layout: an SDL scancode.
enum class KeyPosition : uint16_t { None, Last = 511 };

struct KeyPress {
  Key key = Key::Other;
  std::optional<Command> command;  // Fixed for a gamepad; from Bindings for a keyboard.
  KeyPosition position = KeyPosition::None;
  bool repeat = false;
  bool shift = false;
  bool gamepad = false;
};

struct TextEvent {
  std::string text;  // From the keyboard, an input method or the clipboard.
};

// An input method's uncommitted text. A TextEvent follows on commit.
struct ImeEvent {
  std::string text;
};

// A mouse or a finger.
struct Pointer {
  enum class Phase : uint8_t { Down, Move, Up };

  Phase phase = Phase::Move;
  Point position;
};

struct Scroll {
  int rows = 0;  // Positive is down the list.
};

// A file, dragged onto the window.
struct FileDropEvent {
  std::string path;
};

using Input = std::variant<KeyPress, TextEvent, ImeEvent, Pointer, Scroll, FileDropEvent>;

inline Key get_key(const Input& input) {
  const auto* press = std::get_if<KeyPress>(&input);
  return press != nullptr ? press->key : Key::Other;
}

// Ignores key repeats.
inline std::optional<Command> get_command(const Input& input) {
  const auto* press = std::get_if<KeyPress>(&input);
  return press != nullptr && !press->repeat ? press->command : std::nullopt;
}

}  // namespace race2048::ui
