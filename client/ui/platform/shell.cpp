#include "client/ui/platform/shell.h"

#include <atomic>
#include <format>
#include <utility>

#include "client/ui/platform/audio_output.h"
#include "client/ui/platform/sdl_input.h"
#include "client/ui/platform/window.h"
#include "client/ui/render/painter.h"
#include "shared/os/process.h"
#include "shared/os/wait.h"

namespace race2048::ui {
namespace {

constexpr Seconds kMaxTimeStep{0.05};

// Coalesces wake-ups, which share SDL's event queue with key presses.
std::atomic<bool> wake_queued = false;

void push_event(uint32_t type) {
  SDL_Event event{.type = type};
  SDL_PushEvent(&event);
}

Failure make_window_error(std::string_view reason) {
  return Failure{
      std::format("Cannot open a window: {}. race2048-server hosts without one.", reason)};
}

bool invalidates_frame(const SDL_Event& event) {
  return event.type == SDL_RENDER_TARGETS_RESET || event.type == SDL_RENDER_DEVICE_RESET ||
         (event.type == SDL_WINDOWEVENT && (event.window.event == SDL_WINDOWEVENT_EXPOSED ||
                                            event.window.event == SDL_WINDOWEVENT_SIZE_CHANGED));
}

struct SdlLifetime {
  ~SdlLifetime() { SDL_Quit(); }
};

class SdlShell final : public Shell {
 public:
  Status start() {
    wake_queued = false;
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_SCREENSAVER_INHIBIT_ACTIVITY_NAME, "Hosting or showing a race");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return make_window_error(SDL_GetError());
    forward_sighup_to_sigterm();  // SDL turns SIGTERM into SDL_QUIT.
    if (std::string_view(SDL_GetCurrentVideoDriver()) == "offscreen" &&
        SDL_getenv("SDL_VIDEODRIVER") == nullptr) {
      return make_window_error("there is no display");
    }
    auto window = open_window();
    if (!window) return make_window_error(window.error().message);
    window_ = std::move(*window);
    SDL_ShowWindow(get_window_handle());

    auto fonts = Fonts::open();
    if (!fonts) return Failure{fonts.error()};
    fonts_ = std::move(*fonts);
    painter_ = std::make_unique<Painter>(*window_.renderer, *fonts_, window_.accelerated);
    return {};
  }

  void run(Scene& scene) override {
    draw_frame(scene);
    init_gamepads();
    while (true) {
      SDL_Event event;
      if (wait_for_event(event)) {
        const bool by_player =
            event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_CLOSE;
        // SDL sends SDL_QUIT after a window close event, as it does for a signal.
        if (by_player) SDL_FlushEvent(SDL_QUIT);
        if (by_player || event.type == SDL_QUIT) {
          if (scene.on_close_request(by_player)) return;
          next_frame_at_ = std::min(next_frame_at_, earliest_frame_at_);
        }
        dispatch_event(scene, event);
      }
      if (Clock::now() >= next_frame_at_ && !has_input()) draw_frame(scene);
    }
  }

  void play_sound(Sound sound, double volume) override { audio_output_.play_sound(sound, volume); }

 private:
  SDL_Window* get_window_handle() const { return window_.handle.get(); }
  static bool has_input() { return SDL_HasEvents(SDL_KEYDOWN, SDL_MOUSEWHEEL) == SDL_TRUE; }

  // After the first frame, since listing devices can be slow. The game works without it.
  static void init_gamepads() { SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); }

  // With a gamepad plugged in, SDL's own wait wakes a thousand times a second.
  bool poll_event(SDL_Event& event) const {
    const Instant now = Clock::now();
    const Millis poll_interval = now - drawn_at_ < Millis(5000) ? Millis(2) : Millis(40);
    if (SDL_PollEvent(&event) != 0) return true;
    sleep_until(std::min(next_frame_at_, now + poll_interval));
    return false;
  }

  bool wait_for_event(SDL_Event& event) const {
    if (SDL_NumJoysticks() > 0) return poll_event(event);
    const auto timeout = get_timeout(next_frame_at_);
    if (!timeout) return SDL_WaitEvent(&event) != 0;
    const auto timeout_ms = static_cast<int>(std::chrono::ceil<Millis>(*timeout).count());
    return SDL_WaitEventTimeout(&event, timeout_ms) != 0;
  }

  void dispatch_event(Scene& scene, const SDL_Event& event) {
    if (event.type == SDL_USEREVENT) wake_queued = false;
    if (invalidates_frame(event)) painter_->reset();
    const auto input = reader_.read(event, extent_);
    if (input || invalidates_frame(event) || event.type == SDL_USEREVENT) {
      next_frame_at_ = std::min(next_frame_at_, earliest_frame_at_);
    }
    if (!input) return;
    if (layout_stale_) lay_out_scene(scene, {});
    scene.handle_input(*input);
    const auto* pointer = std::get_if<Pointer>(&*input);
    layout_stale_ = pointer == nullptr || pointer->phase != Pointer::Phase::Move;
  }

  Canvas lay_out_scene(Scene& scene, Seconds step) {
    scene.update(step);
    const Appearance appearance = scene.get_appearance();
    if (std::exchange(full_screen_, appearance.full_screen) != appearance.full_screen) {
      SDL_SetWindowFullscreen(get_window_handle(),
                              full_screen_ ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    }
    // SDL ignores a call that changes nothing.
    appearance.inhibits_idle ? SDL_DisableScreenSaver() : SDL_EnableScreenSaver();
    SDL_Point pixels{1, 1};
    SDL_Point points{1, 1};
    SDL_GetRendererOutputSize(window_.renderer.get(), &pixels.x, &pixels.y);
    SDL_GetWindowSize(get_window_handle(), &points.x, &points.y);
    Canvas canvas(*fonts_, *appearance.theme, pixels.x, pixels.y);
    extent_ = {{static_cast<double>(points.x), static_cast<double>(points.y)},
               {canvas.get_bounds().w, canvas.get_bounds().h}};

    scene.draw(canvas);
    layout_stale_ = false;
    update_text_input(canvas.get_caret());
    return canvas;
  }

  // An input method would swallow WASD during a race, so it is on only while there is a caret.
  void update_text_input(const std::optional<Rect>& caret) const {
    if (caret.has_value() != (SDL_IsTextInputActive() == SDL_TRUE)) {
      caret ? SDL_StartTextInput() : SDL_StopTextInput();
    }
    if (!caret) return;
    const auto to_points = [&](double units) {
      return static_cast<int>(units * extent_.points.x / extent_.units.x);
    };
    SDL_Rect area{to_points(caret->x), to_points(caret->y), 1, to_points(caret->h)};
    SDL_SetTextInputRect(&area);
  }

  void draw_frame(Scene& scene) {
    const Instant now = Clock::now();
    const Canvas canvas = lay_out_scene(scene, std::min<Seconds>(now - drawn_at_, kMaxTimeStep));
    if (painter_->paint_frame(canvas.get_display_list())) SDL_RenderPresent(window_.renderer.get());
    if (const std::string title = scene.get_title();
        title != SDL_GetWindowTitle(get_window_handle())) {
      SDL_SetWindowTitle(get_window_handle(), title.c_str());
    }
    drawn_at_ = now;
    earliest_frame_at_ = now + get_frame_interval();
    const auto request = canvas.get_redraw_request();
    next_frame_at_ = request ? std::max(earliest_frame_at_, now + *request) : kNever;
  }

  // Rounded down, because SDL waits in whole milliseconds and a late frame would miss its refresh.
  Millis get_frame_interval() const {
    SDL_DisplayMode mode{};
    SDL_GetDesktopDisplayMode(SDL_GetWindowDisplayIndex(get_window_handle()), &mode);
    return Millis(1000 / (mode.refresh_rate > 0 ? mode.refresh_rate : 60));
  }

  SdlLifetime sdl_;
  Window window_;
  InputReader reader_;
  AudioOutput audio_output_;
  std::unique_ptr<Fonts> fonts_;
  std::unique_ptr<Painter> painter_;
  WindowExtent extent_;
  bool full_screen_ = false;
  bool layout_stale_ = true;
  Instant drawn_at_;
  Instant earliest_frame_at_;
  Instant next_frame_at_;
};

}  // namespace

Result<std::unique_ptr<Shell>> Shell::open() {
  auto shell = std::make_unique<SdlShell>();
  if (const Status started = shell->start(); !started) return Failure{started.error()};
  return std::unique_ptr<Shell>(std::move(shell));
}

void wake_shell() {
  if (!wake_queued.exchange(true)) push_event(SDL_USEREVENT);
}

void request_quit() {
  SDL_Event event{};
  event.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_CLOSE};
  SDL_PushEvent(&event);
}

void copy_to_clipboard(const std::string& text) { SDL_SetClipboardText(text.c_str()); }

std::string get_program_directory() {
  const Owned<char, SDL_free> directory(SDL_GetBasePath());
  return directory ? directory.get() : "./";
}

}  // namespace race2048::ui
