#include "server/rooms/race.h"

#include <algorithm>

#include "shared/replay/sort_key.h"
#include "shared/wire/limits.h"

namespace race2048::server {
namespace {

static_assert(limits::kMaxRoomPlayers <= sizeof(SeatSet) * 8);

SeatSet get_bot_seats(const std::vector<Player>& racers) {
  SeatSet bots = 0;
  for (size_t seat = 0; seat < racers.size(); ++seat) {
    if (racers[seat].bot) bots |= to_seat_set(static_cast<Seat>(seat));
  }
  return bots;
}

// The seats that were still racing at the first interruption after Go.
SeatSet find_interrupted_seats(std::span<const Event> log) {
  SeatSet racing_seats = ~SeatSet{0};
  for (const Event& event : log) {
    if (event.action == Action::Pause && event.time > RaceTime()) return racing_seats;
    if (event.action == Action::Finish || event.action == Action::Out ||
        event.action == Action::Leave)
      racing_seats &= ~to_seat_set(event.seat);
  }
  return 0;
}

}  // namespace

Race::Race(RaceSetup setup, SavedRace* saved)
    : setup_(std::move(setup)),
      mode_(make_mode(setup_.options)),
      state_(start_race(make_game_config(setup_.options, setup_.seed), setup_.racers.size(),
                        get_bot_seats(setup_.racers))),
      standings_(setup_.racers.size()),
      move_limiters_(setup_.racers.size(), TokenBucket(setup_.move_rate)) {
  for (size_t seat = 0; seat < move_limiters_.size(); ++seat) update_rank(static_cast<Seat>(seat));
  if (saved != nullptr && is_resumable()) {
    // A long game was replayed off this thread, and has no standings to rebuild.
    state_ = std::move(saved->state);
    log_ = std::move(saved->log);
  } else if (saved != nullptr) {
    for (const Event& event : saved->log) process_event(event);
    process_event({.time = std::max(get_last_event_time(), saved->resume_state.clock),
                   .action = Action::Pause});
  }
  if (saved != nullptr) sequences_ = saved->resume_state.sequences;
  sequences_.resize(move_limiters_.size());
  start_time_ = get_last_event_time();
  update_schedule(start_time_);
}

void Race::process_timers(Instant now) {
  while (get_next_deadline() <= now) {
    const RaceTime time = next_timer_;
    if (time >= deadline_) {
      process_event({.time = time, .action = Action::End});
    } else {
      mode_->on_time(*this, time);
      update_schedule(time);
    }
  }
}

Instant Race::get_next_deadline() const {
  return has_ended() || next_timer_ == RaceTime::max() ? kNever : get_clock_origin() + next_timer_;
}

std::optional<MoveOutcome> Race::find_move_rejection(Seat seat, const MoveInput& input,
                                                     Instant now) const {
  if (now < setup_.starts_at) return MoveOutcome::TooEarly;
  if (input.sequence <= sequences_[seat]) return MoveOutcome::Repeated;
  const Lane& lane = state_.lanes[seat];
  const bool accepts_input =
      input.action == Action::Undo ? lane.is_active() : lane.status == LaneStatus::Playing;
  if (has_ended() || !accepts_input || input.attempt != lane.game.attempt)
    return MoveOutcome::Stale;
  return std::nullopt;
}

MoveOutcome Race::apply_move(Seat seat, const MoveInput& input, Instant now) {
  process_timers(now);
  if (const auto rejection = find_move_rejection(seat, input, now)) return *rejection;
  sequences_[seat] = input.sequence;
  move_limiters_[seat].try_consume(now);

  const Event event{to_race_time(now), seat, input.action};
  const Board previous_board = state_.lanes[seat].game.board;
  if (!process_event(event)) return MoveOutcome::Blocked;
  previous_boards_[seat] = previous_board;
  if (is_self_paced() && get_clock(now) > event.time) {  // to_race_time() clamped the gap.
    setup_.starts_at = now;
    start_time_ = event.time;
  }
  mode_->on_move(*this, event);
  update_schedule(event.time);
  // A restart that is due at once would replace the board before the move's answer has carried it.
  if (state_.lanes[seat].status != LaneStatus::Stuck ||
      get_mode_info(setup_.options.mode).idle_timeout != Millis(0))
    process_timers(now);
  return MoveOutcome::Played;
}

void Race::leave_seat(Seat seat, Instant now) {
  process_timers(now);
  if (process_event({to_race_time(now), seat, Action::Leave}))
    update_schedule(get_last_event_time());
}

void Race::end_race(Instant now) {
  process_timers(now);
  process_event({.time = to_race_time(now), .action = Action::End});
}

void Race::abort_race(PlayerId owner, Instant now) {
  process_timers(now);
  if (has_ended()) return;
  aborting_seat_ = find_seat(owner);
  const bool has_result = std::ranges::any_of(state_.lanes, [](const Lane& lane) {
    return lane.status == LaneStatus::Finished || lane.status == LaneStatus::Out;
  });
  abort_kind_ = to_race_time(now) < kMinRaceDuration && !has_result ? AbortKind::Void
                                                                    : AbortKind::KeepResults;
  if (aborting_seat_ && abort_kind_ == AbortKind::KeepResults) leave_seat(*aborting_seat_, now);
  end_race(now);
}

void Race::pause_clock(Instant now) {
  process_timers(now);
  process_event({.time = to_race_time(now), .action = Action::Pause});
}

void Race::resume_clock_at(Instant time) {
  setup_.starts_at = time;
  start_time_ = get_last_event_time();
  update_schedule(start_time_);
}

std::optional<Seat> Race::find_seat(PlayerId player) const {
  const auto racer = std::ranges::find(setup_.racers, player, &Player::id);
  if (racer == setup_.racers.end()) return std::nullopt;
  return static_cast<Seat>(racer - setup_.racers.begin());
}

std::vector<Standing> Race::get_standings() const {
  const SeatSet interrupted_seats = is_self_paced() ? 0 : find_interrupted_seats(log_);
  std::vector<Standing> standings;
  for (const Seat seat : get_order()) {
    const Lane& lane = state_.lanes[seat];
    const bool aborted_race = seat == aborting_seat_ && lane.status != LaneStatus::Finished;
    standings.push_back({setup_.racers[seat], get_place(seat), lane.best,
                         get_result_time(setup_.options.mode, lane),
                         compute_sort_key(setup_.options.mode, lane),
                         lane.status == LaneStatus::Left, lane.is_active(),
                         (interrupted_seats & to_seat_set(seat)) != 0, aborted_race});
  }
  return standings;
}

RaceTime Race::to_race_time(Instant now) const {
  Millis time = get_clock(std::max(now, setup_.starts_at));
  // A solo game's clock excludes long idle periods between moves.
  constexpr Millis kMaxMoveGap{60000};
  if (is_self_paced()) {
    time = std::min<Millis>(
        {time, get_last_event_time() + kMaxMoveGap, RaceTime::max() - RaceTime(1)});
  }
  return time;
}

bool Race::process_event(const Event& event) {
  if (!is_self_paced() && !has_ended()) chart_.sample_until(event.time, state_);
  if (!apply_event(state_, event)) return false;
  log_.push_back(event);
  if (!is_broadcast_action(event.action)) {
    update_rank(event.seat);
  } else if (!has_ended()) {
    // Best first, so that seats that now tie keep their order.
    for (const Seat seat : std::vector(get_order().begin(), get_order().end())) update_rank(seat);
  }
  if (event.action == Action::Fire) changes_ |= to_seat_set(event.target);
  return true;
}

void Race::update_rank(Seat seat) {
  const Lane& lane = state_.lanes[seat];
  changes_ |=
      to_seat_set(seat) | standings_.update(seat, {lane.status != LaneStatus::Left,
                                                   compute_sort_key(setup_.options.mode, lane)});
}

void Race::update_schedule(RaceTime time) {
  if (mode_->is_decided(state_) || log_.size() >= limits::kMaxSoloEvents) {
    process_event({.time = time, .action = Action::End});
  }
  deadline_ = mode_->get_deadline(state_);
  next_timer_ = std::max(time, std::min(deadline_, mode_->get_next_timer(state_)));
}

}  // namespace race2048::server
