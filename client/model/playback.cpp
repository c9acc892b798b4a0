#include "client/model/playback.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "shared/replay/audit.h"
#include "shared/replay/sort_key.h"
#include "shared/wire/convert.h"

namespace race2048::client {
namespace {

constexpr size_t kSnapshotCount = 32;

pb::Race make_initial_race(const Replay& replay) {
  pb::Race race;
  *race.mutable_options() = to_proto(replay.options);
  race.set_deadline_ms(get_max_duration(replay.options).count());
  race.set_moves_per_second(1);
  race.set_move_burst(1);
  for (const pb::Player& racer : replay.racers) {
    *race.add_racers() = racer;
    race.add_lanes();
  }
  return race;
}

}  // namespace

Playback::Playback(std::shared_ptr<const Replay> replay, uint64_t viewer_id)
    : replay_(std::move(replay)),
      state_(replay_->initial_state),
      snapshot_interval_(replay_->events.size() / kSnapshotCount + 1),
      view_(make_initial_race(*replay_), viewer_id, {}) {
  state_.config.allows_undo = std::ranges::contains(replay_->events, Action::Undo, &Event::action);
  snapshots_.push_back(state_);
  seek_to_event(0);
}

void Playback::seek(Millis time) {
  time_ = std::clamp(time, Millis(0), get_duration());
  const auto& events = replay_->events;
  seek_to_event(std::ranges::upper_bound(events, time_, {},
                                         [](const Event& event) { return Millis(event.time); }) -
                events.begin());
}

void Playback::seek_adjacent_move(bool forward) {
  const auto& events = replay_->events;
  // A step includes the events that its move triggered, which have the same timestamp.
  size_t played = applied_count_;
  if (forward) {
    while (played < events.size() && !is_step_boundary(played)) ++played;
    for (played = std::min(played + 1, events.size());
         played < events.size() && !is_step_boundary(played) &&
         events[played].time == events[played - 1].time;)
      ++played;
  } else {
    while (played > 0) {
      if (is_step_boundary(--played)) break;
    }
  }
  time_ = played == 0 ? Millis(0) : Millis(events[played - 1].time);
  seek_to_event(played);
}

bool Playback::is_step_boundary(size_t event_index) const {
  const Event& event = replay_->events[event_index];
  return (event.action <= Action::Left || event.action == Action::Undo) &&
         view_.get_own_seat().value_or(event.seat) == event.seat;
}

void Playback::seek_to_event(size_t applied_count) {
  const size_t nearest = std::min(applied_count / snapshot_interval_, snapshots_.size() - 1);
  if (applied_count < applied_count_ || nearest * snapshot_interval_ > applied_count_) {
    state_ = snapshots_[nearest];
    applied_count_ = nearest * snapshot_interval_;
  }
  while (applied_count_ < applied_count) {
    apply_event(state_, replay_->events[applied_count_++]);
    if (applied_count_ == snapshots_.size() * snapshot_interval_) snapshots_.push_back(state_);
  }

  // Start from the final order, so that the stable sort breaks ties as the results do.
  std::vector<Seat> order;
  for (const pb::Performance& standing : replay_->results.standings())
    order.push_back(replay_->find_seat(standing.player().id()).value_or(0));
  const ModeKind mode = replay_->options.mode;
  std::ranges::stable_sort(order, std::greater(), [&](Seat seat) {
    return std::pair(state_.lanes[seat].status != LaneStatus::Left,
                     compute_sort_key(mode, state_.lanes[seat]));
  });
  pb::Lane lane;
  for (size_t place = 0; place < order.size(); ++place) {
    write_lane_state(state_.lanes[order[place]], mode, true, lane);
    lane.set_seat(order[place]);
    lane.set_place(static_cast<uint32_t>(place + 1));
    view_.on_lane(lane);
  }
}

std::vector<PlayedMove> extract_moves(const Replay& replay, Seat seat) {
  RaceState state = replay.initial_state;
  std::vector<PlayedMove> moves;
  for (const Event& event : replay.events) {
    if (event.seat == seat && event.action <= Action::Left)
      moves.push_back({state.lanes[seat].game.board, static_cast<Direction>(event.action)});
    if (event.seat == seat && event.action == Action::Undo) moves.pop_back();
    apply_event(state, event);
  }
  return moves;
}

std::vector<Millis> compute_splits(const Replay& replay, Seat seat) {
  RaceState state = replay.initial_state;
  std::vector<Millis> splits;
  for (const Event& event : replay.events) {
    apply_event(state, event);
    if (event.seat == seat) record_splits(splits, state.lanes[seat].game.board, event.time);
  }
  return splits;
}

void record_splits(std::vector<Millis>& splits, const Board& board, Millis time) {
  const auto reached = static_cast<size_t>(std::bit_width(board.get_highest_tile()));
  if (reached > splits.size()) splits.resize(reached, time);
}

}  // namespace race2048::client
