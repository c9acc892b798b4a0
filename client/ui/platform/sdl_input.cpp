#include "client/ui/platform/sdl_input.h"

#include <utility>

namespace race2048::ui {
namespace {

// Two thresholds give hysteresis, so that stick jitter does not repeat the input.
constexpr double kStickPressThreshold = 0.6;
constexpr double kStickReleaseThreshold = 0.3;

constexpr std::pair<SDL_Keycode, Key> kKeys[] = {
    {SDLK_UP, Key::Up},         {SDLK_RIGHT, Key::Right},         {SDLK_DOWN, Key::Down},
    {SDLK_LEFT, Key::Left},     {SDLK_RETURN, Key::Enter},        {SDLK_KP_ENTER, Key::Enter},
    {SDLK_SPACE, Key::Space},   {SDLK_ESCAPE, Key::Escape},       {SDLK_TAB, Key::Tab},
    {SDLK_DELETE, Key::Delete}, {SDLK_BACKSPACE, Key::Backspace}, {SDLK_HOME, Key::Home},
    {SDLK_END, Key::End},       {SDLK_PAGEUP, Key::PageUp},       {SDLK_PAGEDOWN, Key::PageDown},
    {SDLK_F1, Key::Help},       {SDLK_F11, Key::FullScreen},
};

TextEvent read_clipboard() { return {Owned<char, SDL_free>(SDL_GetClipboardText()).get()}; }

std::optional<Input> read_shortcut(const SDL_Keysym& key) {
  // A layout without Latin letters has these where a US keyboard does.
  const auto matches = [&](SDL_Keycode letter, SDL_Scancode position) {
    return key.sym == letter || (key.sym > SDLK_DELETE && key.scancode == position);
  };
  if (matches(SDLK_a, SDL_SCANCODE_A)) return KeyPress{Key::SelectAll};
  if (matches(SDLK_c, SDL_SCANCODE_C)) return KeyPress{Key::Copy};
  if (matches(SDLK_x, SDL_SCANCODE_X)) return KeyPress{Key::Cut};
  if (matches(SDLK_z, SDL_SCANCODE_Z)) return KeyPress{.command = Command::Undo};
  if (matches(SDLK_v, SDL_SCANCODE_V)) return read_clipboard();
  return std::nullopt;
}

std::optional<Input> read_key(const SDL_KeyboardEvent& event) {
  const SDL_Keysym& key = event.keysym;
  if ((key.mod & (KMOD_CTRL | KMOD_GUI)) != 0) {
    if (auto shortcut = read_shortcut(key)) return shortcut;
  }
  KeyPress press{.position = static_cast<KeyPosition>(key.scancode),
                 .repeat = event.repeat != 0,
                 .shift = (key.mod & KMOD_SHIFT) != 0};
  if (press.shift && key.sym == SDLK_INSERT) return read_clipboard();
  // A shortcut such as Ctrl+S must not make a move, which is irreversible.
  if ((key.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI)) != 0) press.position = KeyPosition::None;
  for (const auto& [code, mapping] : kKeys) {
    if (code == key.sym) press.key = mapping;
  }
  if (press.key == Key::Tab && press.shift) press.key = Key::BackTab;
  if (press.key == Key::Enter && (key.mod & KMOD_ALT) != 0) press.key = Key::FullScreen;
  // A held Enter would run through one screen after another.
  constexpr std::array kNonRepeatingKeys{Key::Enter, Key::Space, Key::Escape, Key::Help,
                                         Key::FullScreen};
  if (press.repeat && std::ranges::contains(kNonRepeatingKeys, press.key)) return std::nullopt;
  return press;
}

std::optional<Input> read_button(int button) {
  struct ButtonMapping {
    int button;
    Key key;
    std::optional<Command> command;
  };
  constexpr ButtonMapping kButtons[] = {
      {SDL_CONTROLLER_BUTTON_DPAD_UP, Key::Up, Command::Up},
      {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, Key::Right, Command::Right},
      {SDL_CONTROLLER_BUTTON_DPAD_DOWN, Key::Down, Command::Down},
      {SDL_CONTROLLER_BUTTON_DPAD_LEFT, Key::Left, Command::Left},
      {SDL_CONTROLLER_BUTTON_A, Key::Enter},
      {SDL_CONTROLLER_BUTTON_B, Key::Escape},
      {SDL_CONTROLLER_BUTTON_START, Key::Escape},
      {SDL_CONTROLLER_BUTTON_X, Key::Backspace, Command::Undo},
      {SDL_CONTROLLER_BUTTON_Y, Key::Other, Command::NewGame},
      {SDL_CONTROLLER_BUTTON_LEFTSHOULDER, Key::BackTab},
      {SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, Key::Tab},
  };
  const auto* mapping = std::ranges::find(kButtons, button, &ButtonMapping::button);
  if (mapping == std::end(kButtons)) return std::nullopt;
  return KeyPress{.key = mapping->key, .command = mapping->command, .gamepad = true};
}

}  // namespace

std::optional<Input> InputReader::read(const SDL_Event& event, const WindowExtent& extent) {
  const auto mouse = [&](Pointer::Phase phase, int x, int y) {
    return Pointer{phase,
                   {x * extent.units.x / extent.points.x, y * extent.units.y / extent.points.y}};
  };
  switch (event.type) {
    case SDL_KEYDOWN:
      return read_key(event.key);
    case SDL_TEXTINPUT:
      return TextEvent{event.text.text};
    case SDL_DROPFILE:
      return FileDropEvent{Owned<char, SDL_free>(event.drop.file).get()};
    case SDL_TEXTEDITING:
      return ImeEvent{event.edit.text};
    case SDL_MOUSEMOTION:
      return mouse(Pointer::Phase::Move, event.motion.x, event.motion.y);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      if (event.button.button != SDL_BUTTON_LEFT) return std::nullopt;
      return mouse(event.type == SDL_MOUSEBUTTONUP ? Pointer::Phase::Up : Pointer::Phase::Down,
                   event.button.x, event.button.y);
    case SDL_MOUSEWHEEL:
      return Scroll{-event.wheel.y};
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
      return read_finger(event.tfinger, extent);
    case SDL_CONTROLLERBUTTONDOWN:
      return read_button(event.cbutton.button);
    case SDL_CONTROLLERAXISMOTION:
      return read_stick(event.caxis);
    case SDL_CONTROLLERDEVICEADDED:  // `which` is an index here, and an id everywhere else.
      gamepads_[SDL_JoystickGetDeviceInstanceID(event.cdevice.which)].controller.reset(
          SDL_GameControllerOpen(event.cdevice.which));
      return std::nullopt;
    case SDL_CONTROLLERDEVICEREMOVED:
      gamepads_.erase(event.cdevice.which);
      return std::nullopt;
    default:
      return std::nullopt;
  }
}

std::optional<Input> InputReader::read_finger(const SDL_TouchFingerEvent& event,
                                              const WindowExtent& extent) {
  // A laptop's touchpad reports fingers too, beside the mouse that it drives.
  const SDL_TouchDeviceType device = SDL_GetTouchDeviceType(event.touchId);
  if (device == SDL_TOUCH_DEVICE_INDIRECT_ABSOLUTE ||
      device == SDL_TOUCH_DEVICE_INDIRECT_RELATIVE) {
    return std::nullopt;
  }
  if (event.type == SDL_FINGERDOWN && !finger_) finger_ = event.fingerId;
  if (finger_ != event.fingerId) return std::nullopt;
  if (event.type == SDL_FINGERUP) finger_.reset();
  const auto phase = event.type == SDL_FINGERDOWN ? Pointer::Phase::Down
                     : event.type == SDL_FINGERUP ? Pointer::Phase::Up
                                                  : Pointer::Phase::Move;
  return Pointer{phase, {event.x * extent.units.x, event.y * extent.units.y}};
}

std::optional<Input> InputReader::read_stick(const SDL_ControllerAxisEvent& event) {
  if (event.axis != SDL_CONTROLLER_AXIS_LEFTX && event.axis != SDL_CONTROLLER_AXIS_LEFTY) {
    return std::nullopt;
  }
  Gamepad& pad = gamepads_[event.which];
  auto& [x, y] = pad.stick;
  (event.axis == SDL_CONTROLLER_AXIS_LEFTX ? x : y) = event.value / double{SDL_JOYSTICK_AXIS_MAX};
  const double deflection = std::max(std::abs(x), std::abs(y));
  if (deflection < kStickReleaseThreshold) pad.stick_deflected = false;
  if (deflection < kStickPressThreshold || std::exchange(pad.stick_deflected, true))
    return std::nullopt;
  if (std::abs(x) > std::abs(y)) {
    return read_button(x > 0 ? SDL_CONTROLLER_BUTTON_DPAD_RIGHT : SDL_CONTROLLER_BUTTON_DPAD_LEFT);
  }
  return read_button(y > 0 ? SDL_CONTROLLER_BUTTON_DPAD_DOWN : SDL_CONTROLLER_BUTTON_DPAD_UP);
}

}  // namespace race2048::ui
