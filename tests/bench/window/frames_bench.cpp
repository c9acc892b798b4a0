// Benchmarks layout and software rendering of a live race in a spectator's window.
#include <benchmark/benchmark.h>

#include <format>

#include "client/ui/render/painter.h"
#include "shared/os/wait.h"
#include "tests/bot_pool/bot_pool.h"
#include "tests/client/screens/headless_app.h"
#include "tests/support/temp_dir.h"

namespace race2048::client {
namespace {

constexpr Millis kFrameInterval{16};

class SpectatedRace {
 public:
  SpectatedRace(int racer_count, int size) {
    host_.click_text("Host a race");
    host_.click_text("Timed");
    host_.click_text(std::format("{0}×{0}", size));
    for (const char* choice : {"This room", "Watch", "Done"}) host_.click_text(choice);
    bot_pool_.emplace(host_.get_controller().get_connection()->get_address());
    for (int seat = 0; seat < racer_count; ++seat) {
      bot_pool_->add_bot(std::format("racer {}", seat), host_.get_session().get_room()->name(), {},
                         0);
    }
    // Move rates and search depths vary, so that the boards differ in timing and content.
    int seat = 0;
    for (BotPool::Member& member : bot_pool_->get_members()) {
      ++seat;
      member.bot.emplace(
          member.get_session(),
          BotLevel{.depth = 1 + seat % 2, .moves_per_second = 4.5 + 1.0 * seat / racer_count}, 99);
    }
    host_.on_wait = [this] { bot_pool_->process_events(); };
    if (!host_.wait_until([&] {
          return host_.get_session().is_racing() &&
                 host_.get_session().get_race()->get_lanes()[0].moves > 25;
        })) {
      throw std::runtime_error("Timed out waiting for lane 0 to exceed 25 moves");
    }
  }

  HeadlessApp& get_host() { return host_; }
  void run_until(Instant time) {
    for (; Clock::now() < time; sleep_until(Clock::now() + Millis(1))) bot_pool_->process_events();
  }

 private:
  TempDir data_;
  HeadlessApp host_{data_.get_path(), "maple"};
  std::optional<BotPool> bot_pool_;
};

// Arguments: racer count, board size, window width, window height.
void measure_race_frame(benchmark::State& state) {
  SpectatedRace race(static_cast<int>(state.range(0)), static_cast<int>(state.range(1)));
  const auto width = static_cast<int>(state.range(2));
  const auto height = static_cast<int>(state.range(3));
  race.get_host().resize_window(width, height);
  const ui::Surface surface(
      SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888));
  const ui::Owned<SDL_Renderer, SDL_DestroyRenderer> renderer(
      SDL_CreateSoftwareRenderer(surface.get()));
  ui::Painter painter(*renderer, race.get_host().get_fonts());

  std::vector<double> times;
  Instant start = Clock::now();
  for ([[maybe_unused]] const auto iteration : state) {
    race.run_until(start + kFrameInterval);
    start = Clock::now();
    painter.paint_frame(race.get_host().draw_frame(kFrameInterval));
    SDL_RenderFlush(renderer.get());
    state.SetIterationTime(times.emplace_back(Seconds(Clock::now() - start).count()));
  }
  state.counters["first_ms"] = 1000 * times.front();
  std::ranges::sort(times);
  state.counters["p99_ms"] = 1000 * times[times.size() * 99 / 100];
}
BENCHMARK(measure_race_frame)
    ->Args({2, 4, 640, 480})
    ->Args({2, 4, 3840, 2160})
    ->Args({64, 4, 640, 480})
    ->Args({64, 3, 1920, 1080})
    ->Args({64, 4, 1920, 1080})
    ->Args({64, 8, 1920, 1080})
    ->Args({64, 4, 3840, 2160})
    ->Iterations(400)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace race2048::client
