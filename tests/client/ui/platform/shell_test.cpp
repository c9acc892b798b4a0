#include "client/ui/platform/shell.h"

#include <gmock/gmock.h>

#include <deque>

#include "client/ui/platform/sdl.h"
#include "client/ui/render/actors.h"

namespace race2048::ui {
namespace {

// Runs the real shell with one script step per frame. A step repeats until it returns true.
class ShellTest : public testing::Test, public Scene {
 protected:
  ShellTest() {
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", 1);
    shell_ = std::move(*Shell::open());
  }

  void add_step(const std::function<void()>& step) {
    add_wait_step([step] {
      step();
      return true;
    });
  }
  void add_wait_step(std::function<bool()> step) { script_.push_back(std::move(step)); }

  void run_script() {
    shell_->run(*this);
    EXPECT_TRUE(script_.empty()) << script_.size() << " steps were left.";
  }

  static SDL_Surface& get_window_surface() { return *SDL_GetWindowSurface(SDL_GetWindowFromID(1)); }
  static std::string get_display_list() {
    return {static_cast<const char*>(get_window_surface().pixels),
            static_cast<size_t>(get_window_surface().pitch) * get_window_surface().h};
  }

  std::vector<Input> inputs_;
  bool full_screen_ = false;
  bool inhibits_idle_ = false;

 private:
  void handle_input(const Input& input) override { inputs_.push_back(input); }
  std::string get_title() const override { return "test"; }
  Appearance get_appearance() const override {
    return {.full_screen = full_screen_, .inhibits_idle = inhibits_idle_};
  }

  void draw(Canvas& canvas) override {
    draw_tile(canvas, 11, {100, 100, 200, 200});
    canvas.request_redraw({});
    if (script_.empty() || ++frame_count_ > 1000) return request_quit();
    if (frame_count_ > 1 && script_.front()()) script_.pop_front();
  }

  std::unique_ptr<Shell> shell_;
  std::deque<std::function<bool()>> script_;
  int frame_count_ = 0;
};

TEST_F(ShellTest, AGamepadWorksAgainAfterBeingUnpluggedAndPluggedIn) {
  int index = 0;
  SDL_Joystick* pad = nullptr;
  for (const size_t round : {1, 2}) {
    add_step(
        [&] { index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0); });
    // Only the shell opens it.
    add_wait_step([&] {
      pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
      return pad != nullptr;
    });
    add_step([&] { SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_DPAD_LEFT, 1); });
    add_wait_step([this, round] { return inputs_.size() == round; });
    add_step([&] { SDL_JoystickDetachVirtual(index); });
    add_wait_step([] { return SDL_NumJoysticks() == 0; });
  }
  run_script();
  for (const Input& input : inputs_) EXPECT_EQ(get_command(input), Command::Left);
}

TEST_F(ShellTest, ThePictureIsTheSameAfterARenderTargetOrDeviceReset) {
  std::string before;
  add_step([&] { before = get_display_list(); });
  for (const uint32_t reset : {SDL_RENDER_TARGETS_RESET, SDL_RENDER_DEVICE_RESET}) {
    add_step([&, reset] {
      SDL_FillRect(&get_window_surface(), nullptr, 0);
      EXPECT_FALSE(get_display_list() == before);
      SDL_Event event{.type = reset};
      SDL_PushEvent(&event);
    });
    add_wait_step([&] { return get_display_list() == before; });
  }
  run_script();
}

TEST_F(ShellTest, TogglesFullScreenAsTheSceneRequests) {
  for (const bool requested : {true, false}) {
    add_step([this, requested] { full_screen_ = requested; });
    add_wait_step([requested] {
      return ((SDL_GetWindowFlags(SDL_GetWindowFromID(1)) & SDL_WINDOW_FULLSCREEN) != 0) ==
             requested;
    });
  }
  run_script();
}

TEST_F(ShellTest, DisablesTheScreensaverOnlyWhileTheSceneInhibitsIdle) {
  for (const bool requested : {false, true, false}) {
    add_step([this, requested] { inhibits_idle_ = requested; });
    add_wait_step([requested] { return (SDL_IsScreenSaverEnabled() == SDL_FALSE) == requested; });
  }
  run_script();
}

}  // namespace
}  // namespace race2048::ui
