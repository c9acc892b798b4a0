#include <gtest/gtest.h>

#include "client/ui/platform/bindings.h"
#include "client/ui/platform/sdl_input.h"
#include "client/ui/widgets/controls.h"

namespace race2048::ui {
namespace {

class InputReaderTest : public testing::Test {
 protected:
  InputReaderTest() {
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_Init(SDL_INIT_VIDEO);
  }
  ~InputReaderTest() override { SDL_Quit(); }
  std::optional<Input> read_key_event(SDL_Scancode position, SDL_Keycode code,
                                      bool repeat = false) {
    SDL_Event event{};
    event.key = {
        .type = SDL_KEYDOWN, .repeat = static_cast<Uint8>(repeat), .keysym = {position, code}};
    return reader_.read(event, extent_);
  }

  std::optional<Command> read_stick_event(int x) {
    SDL_Event event{};
    event.caxis = {.type = SDL_CONTROLLERAXISMOTION, .value = static_cast<Sint16>(x)};
    const auto input = reader_.read(event, extent_);
    return input ? get_command(*input) : std::nullopt;
  }

  std::optional<Input> read_finger_event(uint32_t type, SDL_FingerID id, float x) {
    SDL_Event event{};
    event.tfinger = {.type = type, .fingerId = id, .x = x, .y = 0.5F};
    return reader_.read(event, extent_);
  }

  InputReader reader_;
  WindowExtent extent_{.points = {640, 360}, .units = {1280, 720}};
};

TEST_F(InputReaderTest, TheKeyInWsPositionMovesUpOnAnyLayout) {
  for (const SDL_Keycode letter : {SDL_Keycode{SDLK_w}, SDL_Keycode{SDLK_z}, SDL_Keycode{0x446}}) {
    const KeyPress press = std::get<KeyPress>(read_key_event(SDL_SCANCODE_W, letter).value());
    EXPECT_EQ(Bindings().find_command(press.position), Command::Up);
  }
}

TEST_F(InputReaderTest, AShortcutOfAnotherProgramIsNoMove) {
  for (const int modifier : {KMOD_LCTRL, KMOD_LALT, KMOD_LGUI}) {
    SDL_Event event{};
    event.key = {.type = SDL_KEYDOWN,
                 .keysym = {SDL_SCANCODE_S, SDLK_s, static_cast<Uint16>(modifier)}};
    EXPECT_FALSE(
        Bindings().find_command(std::get<KeyPress>(reader_.read(event, extent_).value()).position));
  }
}

TEST_F(InputReaderTest, AHeldEnterActsOnce) {
  EXPECT_TRUE(read_key_event(SDL_SCANCODE_RETURN, SDLK_RETURN));
  EXPECT_FALSE(read_key_event(SDL_SCANCODE_RETURN, SDLK_RETURN, true));
}

TEST_F(InputReaderTest, AStickMovesOnceUntilItHasComeBack) {
  EXPECT_FALSE(read_stick_event(9000));
  EXPECT_EQ(read_stick_event(25000), Command::Right);
  for (const int axis_value : {32767, 15000, 25000, 0}) EXPECT_FALSE(read_stick_event(axis_value));
  EXPECT_EQ(read_stick_event(-32768), Command::Left);
}

TEST_F(InputReaderTest, TheFirstFingerIsThePointerAndOthersAreIgnored) {
  EXPECT_EQ(std::get<Pointer>(read_finger_event(SDL_FINGERDOWN, 1, 0.25F).value()).position.x, 320);
  EXPECT_FALSE(read_finger_event(SDL_FINGERDOWN, 2, 0.9F));
  EXPECT_EQ(std::get<Pointer>(read_finger_event(SDL_FINGERUP, 1, 0.5F).value()).phase,
            Pointer::Phase::Up);
  EXPECT_TRUE(read_finger_event(SDL_FINGERDOWN, 3, 0.9F));
}

TEST_F(InputReaderTest, AClickLandsWhereItPointsWhateverTheWindowsScale) {
  SDL_Event event{};
  event.button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .x = 160, .y = 90};
  const Point at = std::get<Pointer>(reader_.read(event, extent_).value()).position;
  EXPECT_EQ(at.x, 320);
  EXPECT_EQ(at.y, 180);
}

TEST(Bindings, AKeyDoesOneThingAndEscapeCannotBeTaken) {
  Bindings keys;
  EXPECT_EQ(keys.find_command(parse_key_name("h")), Command::Left);
  keys.bind_key(Command::Undo, 2, parse_key_name("H"));
  EXPECT_EQ(keys.find_command(parse_key_name("H")), Command::Undo);
  EXPECT_EQ(keys.get_keys(Command::Left)[2], KeyPosition::None);
  EXPECT_FALSE(keys.find_command(KeyPosition::None));
  for (const char* reserved : {"Escape", "Left Shift", "Right GUI"}) {
    EXPECT_FALSE(is_bindable(parse_key_name(reserved))) << reserved;
  }
}

class ControlsTest : public testing::Test {
 protected:
  ControlsTest() {
    controls_.begin_frame("a");
    for (const auto& [id, area] :
         {std::pair("a", Rect{0, 0, 50, 20}), std::pair("b", Rect{60, 0, 50, 20}),
          std::pair("c", Rect{0, 30, 50, 20})}) {
      controls_.add({id, area, [this, name = id] { activated_ += name; }});
    }
  }

  void press_keys(std::initializer_list<Key> keys) {
    for (const Key key : keys) controls_.handle_input(KeyPress{key});
  }

  Controls controls_;
  std::string activated_;
};

TEST_F(ControlsTest, ArrowsGoToTheNeighbourAndTabGoesRound) {
  press_keys({Key::Enter, Key::Right, Key::Enter, Key::Right, Key::Left, Key::Down, Key::Enter});
  press_keys({Key::Tab, Key::Space, Key::BackTab, Key::Enter});
  EXPECT_EQ(activated_, "abcac");
}

TEST_F(ControlsTest, AClickCountsOnlyIfItEndsWhereItBegan) {
  controls_.handle_input(Pointer{Pointer::Phase::Down, {70, 10}});
  controls_.handle_input(Pointer{Pointer::Phase::Up, {10, 10}});
  controls_.handle_input(Pointer{Pointer::Phase::Down, {62, 10}});
  controls_.handle_input(Pointer{Pointer::Phase::Up, {105, 10}});
  controls_.handle_input(Pointer{Pointer::Phase::Down, {10, 40}});
  controls_.handle_input(Pointer{Pointer::Phase::Up, {12, 42}});
  EXPECT_EQ(activated_, "c");
}

}  // namespace
}  // namespace race2048::ui
