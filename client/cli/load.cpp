// load: rooms of players making random moves. The load is open-loop: moves are sent on schedule
// and timed from their due time. The loop busy-polls, so the server bears no wake-up cost.

#include <algorithm>
#include <deque>
#include <format>
#include <random>

#include "client/cli/commands.h"
#include "client/cli/load_player.h"
#include "client/cli/output.h"
#include "client/net/key_file.h"
#include "shared/os/process.h"

namespace race2048::client {
namespace {

constexpr Millis kWarmUpDuration{4000};
constexpr Millis kTimerInterval{500};
constexpr int kMaxMovesPerPoll = 16;

double compute_percentile(std::vector<Seconds>& delays, double fraction) {
  if (delays.empty()) return 0;
  const auto nth = delays.begin() + std::lround(fraction * static_cast<double>(delays.size() - 1));
  std::ranges::nth_element(delays, nth);
  return nth->count();
}

class LoadGenerator {
 public:
  LoadGenerator(const CommonArguments& common, const LoadArguments& arguments)
      : common_(common), arguments_(arguments) {}

  Result<Record> run(const Identity& root_identity) {
    const auto idle = read_server_usage();
    if (arguments_.server_pid != 0 && !idle) return Failure{"--server-pid names no process."};
    const Instant join_start = Clock::now();
    if (const Status joined = join_rooms(root_identity); !joined) return Failure{joined.error()};
    const Seconds join_time = Clock::now() - join_start;
    if (const Status started = start_races(); !started) return Failure{started.error()};

    schedule_moves();
    play_until(start_ + kWarmUpDuration);
    reset_metrics();
    const auto before = read_server_usage();
    const Instant begin = Clock::now();
    play_until(begin + std::chrono::round<Millis>(Seconds(arguments_.duration_seconds)));
    const Seconds elapsed = Clock::now() - begin;
    const auto after = read_server_usage();
    if (metrics_.answer_latencies.empty()) return Failure{"No move was answered."};

    Record report = make_client_report(elapsed, join_time);
    if (idle && before && after) add_server_metrics(report, elapsed, *idle, *before, *after);
    return report;
  }

 private:
  std::optional<ProcessUsage> read_server_usage() const {
    return arguments_.server_pid != 0 ? get_process_usage(arguments_.server_pid) : std::nullopt;
  }

  void poll_connections() {
    io_.poll();
    if (const Instant now = Clock::now(); now >= next_timer_at_) {
      for (LoadPlayer& player : players_) player.process_timers(now);
      for (LoadPlayer& spectator : spectators_) spectator.process_timers(now);
      next_timer_at_ = now + kTimerInterval;
    }
  }

  Status wait_until(LoadPlayer& player, const std::function<bool()>& predicate) {
    for (; !predicate(); poll_connections()) {
      if (const auto& error = player.get_error()) return Failure{*error};
    }
    return {};
  }

  Status join_rooms(const Identity& root_identity) {
    // Names are permanent, so they include a prefix of the public key that owns them.
    const std::string name_prefix = "load-" + to_hex(root_identity.get_public_key().substr(0, 3));
    const int room_count = arguments_.player_count / arguments_.room_size;
    for (int index = 0;
         index < arguments_.player_count + room_count * arguments_.spectators_per_room; ++index) {
      const bool is_spectator = index >= arguments_.player_count;
      const std::string name = std::format("{}-{}", name_prefix, index);
      // The rooms of an earlier run last for a minute.
      const std::string room = std::format(
          "{}-{}-{}", name_prefix, get_process_id(),
          is_spectator ? (index - arguments_.player_count) / arguments_.spectators_per_room
                       : index / arguments_.room_size);
      LoadPlayer& player =
          (is_spectator ? spectators_ : players_)
              .emplace_back(io_, common_.server, root_identity.derive_identity(name), name, room,
                            arguments_.board_size, metrics_);
      if (Status seated = wait_until(player, [&] { return player.is_seated(); }); !seated)
        return seated;
      if (is_spectator) player.get_session().set_spectator(true, {});
    }
    return {};
  }

  Status start_races() {
    for (LoadPlayer& player : players_) player.get_session().set_ready(true, {});
    for (size_t index = 0; index < players_.size(); ++index) {
      LoadPlayer& player = players_[index];
      Status started = wait_until(player, [&] {
        return player.get_session().is_racing() &&
               player.get_session().get_race()->get_start_instant() <= Clock::now();
      });
      if (!started) return started;
      player.set_rivals(get_room_players(index / arguments_.room_size));
    }
    for (size_t index = 0; index < spectators_.size(); ++index)
      spectators_[index].set_rivals(get_room_players(index / arguments_.spectators_per_room));
    return {};
  }

  std::vector<LoadPlayer*> get_room_players(size_t room) {
    std::vector<LoadPlayer*> by_seat(arguments_.room_size);
    for (size_t seat = 0; seat < by_seat.size(); ++seat)
      by_seat[seat] = &players_[room * by_seat.size() + seat];
    return by_seat;
  }

  void schedule_moves() {
    std::mt19937 random(2048);
    for (LoadPlayer& player : players_) {
      phases_.emplace_back(std::generate_canonical<double, 32>(random), &player);
    }
    std::ranges::sort(phases_);
    start_ = Clock::now();
    if (arguments_.moves_per_second > 0) return;
    for (LoadPlayer& player : players_) {
      player.enable_closed_loop();
      player.send_move(start_);
    }
  }

  void play_until(Instant end) {
    for (Instant now = Clock::now(); now < end; poll_connections(), now = Clock::now()) {
      for (int burst = 0; arguments_.moves_per_second > 0 && burst < kMaxMovesPerPoll;
           ++burst, ++next_move_) {
        const auto [phase, player] = phases_[next_move_ % phases_.size()];
        const size_t round = next_move_ / phases_.size();
        const Seconds offset((static_cast<double>(round) + phase) / arguments_.moves_per_second);
        const Instant due = start_ + std::chrono::duration_cast<Clock::duration>(offset);
        if (due > now) break;
        player->send_move(due);
      }
    }
  }

  // Reserves extra capacity, so that no vector reallocates during the measurement.
  void reset_metrics() {
    const double scale = 1.5 * arguments_.duration_seconds / Seconds(kWarmUpDuration).count();
    LoadMetrics new_metrics;
    const auto estimate_capacity = [&](const auto& samples) {
      return std::lround(scale * std::ssize(samples));
    };
    new_metrics.answer_latencies.reserve(estimate_capacity(metrics_.answer_latencies));
    new_metrics.rival_latencies.reserve(estimate_capacity(metrics_.rival_latencies));
    metrics_ = std::move(new_metrics);
  }

  double get_move_count() const { return static_cast<double>(metrics_.answer_latencies.size()); }

  Record make_client_report(Seconds elapsed, Seconds join_time) {
    uint64_t unanswered = 0;
    uint64_t dropped = 0;
    for (const LoadPlayer& player : players_) {
      unanswered += player.get_unanswered_count();
      dropped += player.get_error() ? 1 : 0;
    }
    for (const LoadPlayer& spectator : spectators_) dropped += spectator.get_error() ? 1 : 0;
    return {{"server", std::string("race2048")},
            {"players", uint64_t{players_.size()}},
            {"rate", arguments_.moves_per_second},
            {"seconds", arguments_.duration_seconds},
            {"moves_per_s", get_move_count() / elapsed.count()},
            {"ack_p50_us", 1e6 * compute_percentile(metrics_.answer_latencies, 0.5)},
            {"ack_p99_us", 1e6 * compute_percentile(metrics_.answer_latencies, 0.99)},
            {"rival_p99_ms", 1e3 * compute_percentile(metrics_.rival_latencies, 0.99)},
            {"payload_up_per_move", metrics_.bytes_sent / get_move_count()},
            {"payload_down_per_move", metrics_.bytes_received / get_move_count()},
            {"joins_per_s", arguments_.player_count / join_time.count()},
            {"unanswered", unanswered},
            {"ignored", metrics_.ignored_moves},
            {"dropped", dropped}};
  }

  void add_server_metrics(Record& report, Seconds elapsed, const ProcessUsage& idle,
                          const ProcessUsage& before, const ProcessUsage& after) const {
    const Seconds cpu = after.cpu - before.cpu;
    const double idle_kb = static_cast<double>(idle.resident_bytes) / 1024;
    const double loaded_kb = static_cast<double>(after.resident_bytes) / 1024;
    report.insert(report.end(),
                  {{"cpu_us_per_move", 1e6 * cpu.count() / get_move_count()},
                   {"server_busy_pct", 100 * cpu / elapsed},
                   {"rss_idle_mb", idle_kb / 1024},
                   {"rss_kb_per_player", (loaded_kb - idle_kb) / arguments_.player_count}});
  }

  const CommonArguments& common_;
  const LoadArguments& arguments_;
  asio::io_context io_{1};
  LoadMetrics metrics_;
  std::deque<LoadPlayer> players_;
  std::deque<LoadPlayer> spectators_;
  std::vector<std::pair<double, LoadPlayer*>> phases_;
  Instant start_;
  Instant next_timer_at_;
  size_t next_move_ = 0;
};

}  // namespace

Status run_load(const CommonArguments& common, const LoadArguments& arguments) {
  if (arguments.player_count % arguments.room_size != 0)
    return Failure{std::format("--players must be a multiple of {}.", arguments.room_size)};
  const auto root_identity = load_identity(common.data_dir / "bots.key");
  if (!root_identity) return Failure{root_identity.error()};
  raise_open_file_limit();
  const auto report = LoadGenerator(common, arguments).run(*root_identity);
  if (!report) return Failure{report.error()};
  return write_output(render_report(*report, common.format));
}

}  // namespace race2048::client
