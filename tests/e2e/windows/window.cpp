#include "tests/e2e/windows/window.h"

#include "tests/e2e/support/programs.h"

namespace race2048 {
namespace {

constexpr size_t kWidth = 1280;
constexpr size_t kHeight = 720;

// Xvfb runs in the test's network namespace; other namespaces connect through its Unix socket.
Command make_x_server_command(const TempDir& framebuffer_directory) {
  return {"Xvfb",     "-displayfd", "1",
          "-noreset", "-fbdir",     framebuffer_directory.get_path(),
          "-screen",  "0",          "1280x720x24"};
}

}  // namespace

Window::Window(const Command& arguments, const Command& machine)
    : x_server_(make_x_server_command(framebuffer_directory_)),
      display_prefix_{"env", "DISPLAY=:" + x_server_.wait_for_line(""), "SDL_VIDEODRIVER=x11",
                      "DBUS_SESSION_BUS_ADDRESS=disabled:", "LC_ALL=C.UTF-8"},
      game_(display_prefix_ + machine + get_game_command() + arguments) {
  run_xdotool(
      {"search", "--sync", "--onlyvisible", "--name", " - Race 2048", "windowfocus", "--sync"});
}

void Window::wait_for_title(const std::string& title) const {
  run_xdotool({"search", "--sync", "--name", "^" + title});
}

void Window::click_at(int x, int y) const {
  run_xdotool({"mousemove", std::to_string(x), std::to_string(y), "click", "1"});
}

int Window::count_rival_area_pixels(ui::Colour colour) const {
  const std::string dump = read_file(framebuffer_directory_ / "Xvfb_screen0");
  const std::string_view pixels = std::string_view(dump).substr(dump.size() - kWidth * kHeight * 4);
  const std::array expected{colour.b, colour.g, colour.r};
  // The tolerance covers rounding in alpha blending.
  const auto is_close = [](uint8_t actual, uint8_t channel) {
    return std::abs(actual - channel) <= 3;
  };
  int count = 0;
  for (size_t y = 100; y < kHeight; ++y) {
    for (size_t x = kWidth * 5 / 8; x < kWidth; ++x) {
      count +=
          std::ranges::equal(pixels.substr((y * kWidth + x) * 4, 3), expected, is_close) ? 1 : 0;
    }
  }
  return count;
}

std::string Window::run_xdotool(const Command& arguments) const {
  return run_or_throw(display_prefix_ + Command{"xdotool"} + arguments);
}

}  // namespace race2048
