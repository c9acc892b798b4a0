// Benchmarks of a real server under load. Wall times include the clients' work, which runs on one
// thread in this process.
#include <benchmark/benchmark.h>

#include <format>

#include "shared/os/process.h"
#include "tests/bench/http_get.h"
#include "tests/bot_pool/bot_pool.h"
#include "tests/e2e/support/programs.h"
#include "tests/support/temp_dir.h"

namespace race2048 {
namespace {

using client::Session;

class LoadedServer {
 public:
  LoadedServer(int64_t player_count, int room_size, const RaceOptions& options,
               double moves_per_second) {
    raise_open_file_limit();
    start();
    bot_pool_.emplace(server_->address);
    for (int64_t index = 0; index < player_count; ++index) {
      bot_pool_->add_bot(std::format("player {}", index), std::format("room {}", index / room_size),
                         options, room_size, {.depth = 1, .moves_per_second = moves_per_second});
    }
    run_until_all(
        [](Session& session) { return session.is_racing() && get_own_move_count(session) > 0; });
  }

  void start() {
    server_.emplace(data_.get_path(), Command{"--max-connections-per-address", "16384"});
  }
  void kill_server() { server_->process.stop(SIGKILL); }
  Seconds get_cpu_time() const { return get_process_usage(server_->process.get_id()).value().cpu; }

  BotPool& get_bot_pool() { return *bot_pool_; }
  void run_until_all(const std::function<bool(Session&)>& predicate) {
    bot_pool_->run_until([&] {
      return std::ranges::all_of(bot_pool_->get_members(), [&](BotPool::Member& member) {
        return predicate(member.get_session());
      });
    });
  }

  double get_total_move_count() {
    double sum = 0;
    for (BotPool::Member& member : bot_pool_->get_members())
      sum += get_own_move_count(member.get_session());
    return sum;
  }

 private:
  static uint32_t get_own_move_count(const Session& session) {
    return session.get_race()->get_lanes()[session.get_race()->get_own_seat().value()].moves;
  }

  TempDir data_;
  std::optional<DedicatedServer> server_;
  std::optional<BotPool> bot_pool_;
};

constexpr RaceOptions kLongRace{.mode = ModeKind::Timed, .minutes = 5};

void add_player_count_args(benchmark::internal::Benchmark* benchmark) {
  benchmark->Arg(8)->Arg(1000)->Unit(benchmark::kMillisecond)->UseRealTime();
}

// Server CPU time per move in a 64-player room, over 20 s.
void measure_mode_cost(benchmark::State& state) {
  const ModeInfo& mode = kRaceModes.at(state.range(0));
  LoadedServer server(64, 64, {.mode = mode.kind}, 5);
  state.SetLabel(mode.title);
  for ([[maybe_unused]] const auto iteration : state) {
    const Seconds cpu = server.get_cpu_time();
    const double moves = server.get_total_move_count();
    const Instant end = Clock::now() + std::chrono::seconds(20);
    server.get_bot_pool().run_until([&] { return Clock::now() >= end; });
    state.counters["us_per_move"] =
        1e6 * (server.get_cpu_time() - cpu).count() / (server.get_total_move_count() - moves);
  }
}
BENCHMARK(measure_mode_cost)
    ->DenseRange(0, kRaceModes.size() - 1)
    ->Unit(benchmark::kSecond)
    ->Iterations(1);

// Time from restarting a killed server until all clients have resumed their races, including the
// clients' retry delay.
void measure_simultaneous_reconnects(benchmark::State& state) {
  LoadedServer server(state.range(0), 4, kLongRace, 1);
  for ([[maybe_unused]] const auto iteration : state) {
    state.PauseTiming();
    server.kill_server();
    server.run_until_all([](Session& session) { return !session.is_online(); });
    state.ResumeTiming();
    server.start();
    server.run_until_all([](Session& session) {
      return session.is_online() && session.is_racing() && !session.get_race()->is_suspended();
    });
  }
}
BENCHMARK(measure_simultaneous_reconnects)->Apply(add_player_count_args)->Iterations(3);

// Time from ending every race until all clients have received the save confirmation.
void measure_simultaneous_race_ends(benchmark::State& state) {
  LoadedServer server(state.range(0), 4, kLongRace, 1);
  for (BotPool::Member& member : server.get_bot_pool().get_members()) member.bot.reset();
  for ([[maybe_unused]] const auto iteration : state) {
    for (BotPool::Member& member : server.get_bot_pool().get_members()) {
      if (member.get_session().is_owner()) member.get_session().end_race({});
    }
    server.run_until_all([](Session& session) {
      return session.get_outcome() != nullptr &&
             session.get_outcome()->save_state == client::RaceOutcome::SaveState::Saved;
    });
  }
}
BENCHMARK(measure_simultaneous_race_ends)->Apply(add_player_count_args)->Iterations(1);

void measure_http_rooms(benchmark::State& state) {
  const LoadedServer server(state.range(0), 4, kLongRace, 1);
  measure_http_get(state, "/api/rooms");
}
BENCHMARK(measure_http_rooms)->Apply(add_player_count_args)->Iterations(50);

}  // namespace
}  // namespace race2048
