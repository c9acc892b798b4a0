#include "client/ui/platform/bindings.h"

#include <SDL.h>

#include <algorithm>

namespace race2048::ui {
namespace {

constexpr Bindings::Keys make_keys(SDL_Scancode first, SDL_Scancode second = SDL_SCANCODE_UNKNOWN,
                                   SDL_Scancode third = SDL_SCANCODE_UNKNOWN) {
  return {static_cast<KeyPosition>(first), static_cast<KeyPosition>(second),
          static_cast<KeyPosition>(third)};
}

SDL_Scancode to_scancode(KeyPosition position) { return static_cast<SDL_Scancode>(position); }

}  // namespace

Bindings::Bindings()
    : keys_{make_keys(SDL_SCANCODE_UP, SDL_SCANCODE_W, SDL_SCANCODE_K),
            make_keys(SDL_SCANCODE_RIGHT, SDL_SCANCODE_D, SDL_SCANCODE_L),
            make_keys(SDL_SCANCODE_DOWN, SDL_SCANCODE_S, SDL_SCANCODE_J),
            make_keys(SDL_SCANCODE_LEFT, SDL_SCANCODE_A, SDL_SCANCODE_H),
            make_keys(SDL_SCANCODE_U, SDL_SCANCODE_BACKSPACE),
            make_keys(SDL_SCANCODE_R)} {}

std::optional<Command> Bindings::find_command(KeyPosition position) const {
  if (position == KeyPosition::None) return std::nullopt;
  for (const CommandInfo& info : kCommands) {
    if (std::ranges::contains(get_keys(info.command), position)) return info.command;
  }
  return std::nullopt;
}

void Bindings::bind_key(Command command, size_t slot, KeyPosition position) {
  for (Keys& keys : keys_) std::ranges::replace(keys, position, KeyPosition::None);
  keys_[static_cast<size_t>(command)][slot] = position;
}

std::string Bindings::get_label(Command command) const {
  for (const KeyPosition position : get_keys(command)) {
    if (position != KeyPosition::None) return get_key_label(position);
  }
  return get_key_label(KeyPosition::None);
}

bool is_bindable(KeyPosition position) {
  constexpr std::array kReserved{SDL_SCANCODE_ESCAPE, SDL_SCANCODE_RETURN, SDL_SCANCODE_KP_ENTER,
                                 SDL_SCANCODE_TAB,    SDL_SCANCODE_DELETE, SDL_SCANCODE_F1,
                                 SDL_SCANCODE_F11};
  if (to_scancode(position) >= SDL_SCANCODE_LCTRL && to_scancode(position) <= SDL_SCANCODE_RGUI)
    return false;
  // A key without a name of its own could not be saved.
  return position != KeyPosition::None && parse_key_name(get_key_name(position)) == position &&
         !std::ranges::contains(kReserved, to_scancode(position));
}

std::string get_key_name(KeyPosition position) {
  return SDL_GetScancodeName(to_scancode(position));
}

KeyPosition parse_key_name(const std::string& name) {
  return static_cast<KeyPosition>(SDL_GetScancodeFromName(name.c_str()));
}

std::string get_key_label(KeyPosition position) {
  switch (to_scancode(position)) {
    case SDL_SCANCODE_UNKNOWN:
      return "–";
    case SDL_SCANCODE_UP:
      return "↑";
    case SDL_SCANCODE_RIGHT:
      return "→";
    case SDL_SCANCODE_DOWN:
      return "↓";
    case SDL_SCANCODE_LEFT:
      return "←";
    case SDL_SCANCODE_BACKSPACE:
      return "⌫";
    default:
      const std::string printed = SDL_GetKeyName(SDL_GetKeyFromScancode(to_scancode(position)));
      return printed.empty() ? get_key_name(position) : printed;
  }
}

}  // namespace race2048::ui
