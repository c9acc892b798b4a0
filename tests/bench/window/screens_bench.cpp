// Benchmarks the latency from input until the requested screen is laid out, by data size.
#include <benchmark/benchmark.h>

#include "tests/bench/long_replay.h"
#include "tests/client/screens/headless_app.h"
#include "tests/support/temp_dir.h"

namespace race2048::client {
namespace {

void add_replay_length_args(benchmark::internal::Benchmark* benchmark) {
  benchmark->Arg(100)->Arg(50000)->Unit(benchmark::kMillisecond)->UseRealTime()->Iterations(20);
}

void measure_window_open_replay(benchmark::State& state) {
  const TempDir data;
  write_file(data / "replay", make_replay_file(state.range(0), 8));
  HeadlessApp app(data.get_path(), "maple");
  for ([[maybe_unused]] const auto iteration : state) {
    app.send_input(ui::FileDropEvent{data / "replay"});
    if (!app.wait_for_text("Pause")) state.SkipWithError("Timed out waiting for the replay screen");
    state.PauseTiming();
    app.press_key(ui::Key::Escape);
    app.draw_frame();
    state.ResumeTiming();
  }
}
BENCHMARK(measure_window_open_replay)->Apply(add_replay_length_args);

// Seeks to the end, back one step, then to the start.
void measure_window_seek_replay(benchmark::State& state) {
  const TempDir data;
  write_file(data / "replay", make_replay_file(state.range(0), 8));
  HeadlessApp app(data.get_path(), "maple");
  app.send_input(ui::FileDropEvent{data / "replay"});
  app.click_text("Pause");
  for ([[maybe_unused]] const auto iteration : state) {
    for (const ui::Key key : {ui::Key::End, ui::Key::Left, ui::Key::Home}) {
      app.press_key(key);
      app.draw_frame();
    }
  }
}
BENCHMARK(measure_window_seek_replay)->Apply(add_replay_length_args);

// Starts on the home screen, so the time includes starting the embedded server.
void measure_window_open_leaderboard(benchmark::State& state) {
  HeadlessApp app(server::get_seeded_data_directory(state.range(0)), "maple");
  for ([[maybe_unused]] const auto iteration : state) {
    app.click_text("Leaderboard");
    if (!app.wait_for_text("player ")) state.SkipWithError("Timed out waiting for the leaderboard");
    state.PauseTiming();
    app.press_key(ui::Key::Escape);
    app.draw_frame();
    state.ResumeTiming();
  }
}
BENCHMARK(measure_window_open_leaderboard)
    ->Arg(100)
    ->Arg(100000)
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime()
    ->Iterations(10);

}  // namespace
}  // namespace race2048::client
