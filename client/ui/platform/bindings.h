// Maps keys to commands. Keys are bound by position, so WASD is the same cluster on AZERTY or
// Cyrillic.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "client/ui/platform/input.h"
#include "shared/base/translate.h"

namespace race2048::ui {

struct CommandInfo {
  Command command;
  std::string_view key;  // In the settings file.
  const char* title;
};

inline constexpr std::array kCommands{
    CommandInfo{Command::Up, "up", tr_noop("Up")},
    CommandInfo{Command::Left, "left", tr_noop("Left")},
    CommandInfo{Command::Down, "down", tr_noop("Down")},
    CommandInfo{Command::Right, "right", tr_noop("Right")},
    CommandInfo{Command::Undo, "undo", tr_noop("Undo")},
    CommandInfo{Command::NewGame, "new_game", tr_noop("New game")},
};

class Bindings {
 public:
  using Keys = std::array<KeyPosition, 3>;

  // The arrows, WASD and HJKL.
  Bindings();

  const Keys& get_keys(Command command) const { return keys_[static_cast<size_t>(command)]; }
  std::optional<Command> find_command(KeyPosition position) const;
  // Removes any existing binding of `position` first. KeyPosition::None clears the slot.
  void bind_key(Command command, size_t slot, KeyPosition position);
  // The label of the command's first key.
  std::string get_label(Command command) const;

  bool operator==(const Bindings&) const = default;

 private:
  std::array<Keys, kCommands.size()> keys_;
};

// False for the keys that every screen needs, such as Esc.
bool is_bindable(KeyPosition position);

// US-layout key names, for the settings file. Parsing is case-insensitive.
std::string get_key_name(KeyPosition position);
KeyPosition parse_key_name(const std::string& name);

// As printed on the player's own keyboard.
std::string get_key_label(KeyPosition position);

}  // namespace race2048::ui
