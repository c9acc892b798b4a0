// One race: validates moves, delegates their consequences to its mode, and logs every event.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "server/rooms/modes/mode.h"
#include "server/rooms/player.h"
#include "server/rooms/score_chart.h"
#include "server/rooms/standings.h"
#include "shared/base/token_bucket.h"

namespace race2048::server {

using RaceId = Bytes<16>;

struct RaceSetup {
  RaceId id{};
  uint32_t number = 0;
  Seed seed{};
  Instant starts_at;  // When play starts, or starts again.
  Rate move_rate;
  RaceOptions options;
  std::vector<Player> racers;           // By seat.
  std::optional<WallTime> prepared_at;  // Daily challenge only: a time within its day.
};

// The state needed to resume a race, in addition to its log.
struct ResumeState {
  std::vector<uint32_t> sequences;  // By seat.
  RaceTime clock{};
};

// A resumable race: a suspended solo game, or a race interrupted by a restart.
struct SavedRace {
  RaceSetup setup;  // `number`, `starts_at` and `move_rate` are unset.
  std::vector<Event> log;
  ResumeState resume_state;
  RaceState state;
};

struct MoveInput {
  uint32_t attempt = 0;
  uint32_t sequence = 0;
  Action action = Action::Up;  // A direction, or Undo.
  uint32_t race = 0;           // The number of the race that it is meant for.
};

// In the order of pb::MoveOutcome, which explains them.
enum class MoveOutcome : uint8_t { Played, Blocked, Repeated, Stale, TooEarly, NotRacing };

struct Standing {
  Player player;
  uint32_t place = 0;
  Game game;
  std::optional<RaceTime> time;
  int64_t sort_key = 0;
  bool left = false;
  bool is_active = false;        // Still racing when the race ended.
  bool was_interrupted = false;  // Still racing at an interruption after Go.
  bool aborted_race = false;     // The owner who ended the race, unless they had reached its goal.

  bool has_played() const { return game.turn > 0 && !left; }
};

// Whether and how the room's owner aborted a race.
enum class AbortKind : uint8_t { None, KeepResults, Void };

class Race final : private RaceContext {
 public:
  // Resumes `saved` if it is not null. `setup` is then its completed setup.
  explicit Race(RaceSetup setup, SavedRace* saved = nullptr);

  // Applies all timed events due by `now`. The other mutators call this first.
  void process_timers(Instant now);
  Instant get_next_deadline() const;

  // The earliest time at which the rate limit allows `seat` to move. The limiter is per seat, so
  // reconnecting does not refill it.
  Instant get_next_move_time(Seat seat) const { return move_limiters_[seat].get_ready_time(); }

  // The outcome with which apply_move() would reject `input`, or nullopt.
  std::optional<MoveOutcome> find_move_rejection(Seat seat, const MoveInput& input,
                                                 Instant now) const;
  MoveOutcome apply_move(Seat seat, const MoveInput& input, Instant now);
  void leave_seat(Seat seat, Instant now);
  void end_race(Instant now);
  // The race is void during the false-start period, unless somebody has finished or is out.
  // Otherwise an owner who is still racing leaves first; see also classify_result().
  void abort_race(PlayerId owner, Instant now);

  // Logs an interruption of the server, which stops the clock.
  void pause_clock(Instant now);
  // After pause_clock(), or for a restored race: play goes on from the last event at `time`.
  void resume_clock_at(Instant time);

  // The seats whose lane or place changed since the last call.
  SeatSet take_changes() { return std::exchange(changes_, 0); }

  const RaceSetup& get_setup() const { return setup_; }
  const RaceState& get_state() const override { return state_; }
  std::span<const Seat> get_order() const override { return standings_.get_order(); }
  std::span<const Event> get_log() const { return log_; }
  const ScoreChart& get_chart() const { return chart_; }
  // The board before the last move of `seat`, if that move was since the server started.
  const Board& get_previous_board(Seat seat) const { return previous_boards_[seat]; }
  const std::vector<uint32_t>& get_sequences() const { return sequences_; }
  ResumeState get_resume_state(Instant now) const {
    return {sequences_, is_self_paced() ? RaceTime() : to_race_time(now)};
  }
  AbortKind get_abort_kind() const { return abort_kind_; }
  bool is_self_paced() const { return get_mode_info(setup_.options.mode).is_self_paced; }
  bool is_resumable() const { return get_mode_info(setup_.options.mode).is_resumable; }
  bool has_ended() const { return state_.ended; }

  // Negative during the first countdown.
  Millis get_clock(Instant now) const {
    return std::chrono::floor<Millis>(now - get_clock_origin());
  }
  RaceTime get_start_time() const { return start_time_; }
  RaceTime get_deadline() const { return deadline_; }
  RaceTime get_last_event_time() const { return log_.empty() ? RaceTime() : log_.back().time; }

  uint32_t get_place(Seat seat) const { return standings_.get_place(seat); }
  std::optional<Seat> find_seat(PlayerId player) const;
  std::vector<Standing> get_standings() const;

 private:
  Instant get_clock_origin() const { return setup_.starts_at - start_time_; }
  RaceTime to_race_time(Instant now) const;
  bool process_event(const Event& event) override;
  void update_rank(Seat seat);
  // Call after events at `time`: ends the race if it is decided, and schedules the next timer.
  void update_schedule(RaceTime time);

  RaceSetup setup_;
  std::unique_ptr<Mode> mode_;
  RaceState state_;
  std::vector<Event> log_;
  Standings standings_;
  ScoreChart chart_;
  std::vector<TokenBucket> move_limiters_;  // By seat, like the next two.
  std::vector<Board> previous_boards_{setup_.racers.size(), Board(setup_.options.size)};
  std::vector<uint32_t> sequences_;
  RaceTime start_time_{};  // The race clock at `setup_.starts_at`.
  RaceTime next_timer_{};
  RaceTime deadline_{};
  AbortKind abort_kind_ = AbortKind::None;
  std::optional<Seat> aborting_seat_;
  SeatSet changes_ = 0;
};

}  // namespace race2048::server
