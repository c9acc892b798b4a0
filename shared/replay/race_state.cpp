#include "shared/replay/race_state.h"

#include <algorithm>

namespace race2048 {
namespace {

void set_status(Lane& lane, LaneStatus status, RaceTime time) {
  lane.status = status;
  lane.status_time = time;
}

void set_game(Lane& lane, const Game& game, RaceTime time) {
  lane.game = game;
  const bool improved = game.score > lane.best.score;
  if (improved) lane.best_time = time;
  if (improved || game.attempt == lane.best.attempt) lane.best = game;
  if (is_stuck(game.board)) set_status(lane, LaneStatus::Stuck, time);
}

bool apply_move(const GameConfig& config, Lane& lane, Direction direction, RaceTime time) {
  const auto next = play_turn(config, lane.game, direction);
  if (!next) return false;
  if (config.allows_undo) lane.history.push_move(lane.game, direction);
  lane.last_move = direction;
  lane.last_move_time = time;
  ++lane.move_count;
  set_game(lane, *next, time);
  return true;
}

bool apply_restart(const GameConfig& config, Lane& lane, RaceTime time) {
  if (lane.status != LaneStatus::Stuck) return false;
  lane.game = start_game(config, lane.game.attempt + 1);
  lane.last_move.reset();
  lane.score_before_round = 0;
  set_status(lane, LaneStatus::Playing, time);
  return true;
}

bool apply_undo(const GameConfig& config, Lane& lane, RaceTime time) {
  if (lane.history.is_empty()) return false;
  lane.game = lane.best = lane.history.pop_move(config);
  lane.last_move.reset();
  --lane.move_count;
  set_status(lane, LaneStatus::Playing, time);
  return true;
}

bool apply_fire(RaceState& state, const Event& event) {
  if (event.target == event.seat || event.target >= state.lanes.size()) return false;
  Lane& target_lane = state.lanes[event.target];
  if (!target_lane.is_active()) return false;
  target_lane.incoming.push_back({event.time});
  ++state.lanes[event.seat].missile_count;
  state.lanes[event.seat].target = event.target;
  return true;
}

bool apply_deflect(Lane& lane) {
  const auto missile = std::ranges::find(lane.incoming, false, &IncomingStone::permanent);
  if (missile == lane.incoming.end()) return false;
  lane.incoming.erase(missile);
  return true;
}

bool apply_land(const GameConfig& config, Lane& lane, RaceTime time) {
  if (lane.incoming.empty() || lane.game.board.count_empty_cells() == 0) return false;
  set_game(lane,
           add_stone(config, lane.game, lane.incoming.front().permanent, lane.stones_landed++),
           time);
  lane.incoming.erase(lane.incoming.begin());
  return true;
}

void apply_broadcast_event(RaceState& state, const Event& event) {
  state.ended = event.action == Action::End;
  state.interrupted |= event.action == Action::Pause;
  state.round_count += event.action == Action::Round ? 1 : 0;
  state.shower_count += event.action == Action::Shower ? 1 : 0;
  for (Lane& lane : state.lanes) {
    if (!lane.is_active()) continue;
    if (event.action == Action::Round) lane.score_before_round = lane.game.score;
    if (event.action == Action::Shower) lane.incoming.push_back({event.time, true});
    if (event.action == Action::Pause) lane.last_move_time = event.time;
  }
}

GameConfig get_seat_config(const RaceState& state, Seat seat) {
  GameConfig config = state.config;
  config.for_bot |= (state.bots & to_seat_set(seat)) != 0;
  return config;
}

}  // namespace

size_t RaceState::count_active_lanes() const {
  return std::ranges::count_if(lanes, &Lane::is_active);
}

RaceState start_race(const GameConfig& config, size_t seat_count, SeatSet bots) {
  RaceState state{.config = config, .bots = bots};
  for (size_t seat = 0; seat < seat_count; ++seat) {
    const Game initial_game = start_game(get_seat_config(state, static_cast<Seat>(seat)), 0);
    state.lanes.push_back({.game = initial_game, .best = initial_game});
  }
  return state;
}

bool apply_event(RaceState& state, const Event& event) {
  if (state.ended || event.seat >= state.lanes.size()) return false;
  Lane& lane = state.lanes[event.seat];
  if (!is_broadcast_action(event.action) && !lane.is_active()) return false;

  switch (event.action) {
    case Action::Up:
    case Action::Right:
    case Action::Down:
    case Action::Left:
      return apply_move(get_seat_config(state, event.seat), lane,
                        static_cast<Direction>(event.action), event.time);
    case Action::Restart:
      return apply_restart(get_seat_config(state, event.seat), lane, event.time);
    case Action::Undo:
      return apply_undo(get_seat_config(state, event.seat), lane, event.time);
    case Action::Fire:
      return apply_fire(state, event);
    case Action::Deflect:
      return apply_deflect(lane);
    case Action::Land:
      return apply_land(get_seat_config(state, event.seat), lane, event.time);
    case Action::Finish:
      lane.best = lane.game;
      lane.best_time = event.time;
      set_status(lane, LaneStatus::Finished, event.time);
      return true;
    case Action::Out:
      lane.elimination_index =
          static_cast<uint32_t>(state.lanes.size() - state.count_active_lanes());
      set_status(lane, LaneStatus::Out, event.time);
      return true;
    case Action::Leave:
      set_status(lane, LaneStatus::Left, event.time);
      return true;
    case Action::End:
    case Action::Round:
    case Action::Shower:
    case Action::Pause:
      apply_broadcast_event(state, event);
      return true;
  }
  return false;
}

}  // namespace race2048
