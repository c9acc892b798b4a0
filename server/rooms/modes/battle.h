// Battle: a big merge cancels an incoming missile, or else fires one, which lands as a stone.
// Later everyone gets lasting stones. The last one left wins.
#pragma once

#include <algorithm>

#include "server/rooms/modes/mode.h"

namespace race2048::server {

class Battle final : public Mode {
 public:
  using Mode::Mode;

  void on_move(RaceContext& context, const Event& move) const override {
    const Lane& lane = context.get_state().lanes[move.seat];
    if (lane.game.largest_merge >= kMinMissileMerge &&
        !context.process_event({move.time, move.seat, Action::Deflect})) {
      fire_missile(context, move);
    }
    while (!lane.incoming.empty() && lane.incoming.front().sent_time + kMissileDelay <= move.time &&
           context.process_event({move.time, move.seat, Action::Land})) {
    }
  }

  RaceTime get_next_timer(const RaceState& state) const override {
    return std::min(
        {Mode::get_next_timer(state), get_next_shower_time(state), get_next_volley_time(state)});
  }

  void on_time(RaceContext& context, RaceTime time) const override {
    Mode::on_time(context, time);
    if (time >= get_next_shower_time(context.get_state()))
      context.process_event({.time = time, .action = Action::Shower});
    if (time >= get_next_volley_time(context.get_state())) fire_at_trailing_seats(context, time);
  }

 private:
  static constexpr Cell kMinMissileMerge = 6;
  static constexpr RaceTime kMissileDelay{2000};
  // Keeps all missiles of a large race from hitting the leader at once.
  static constexpr size_t kMaxAttacksPerTarget = 3;
  static constexpr RaceTime kFirstVolleyTime{20000};
  static constexpr RaceTime kVolleyInterval{5000};
  // Stone showers fill a board of any size in this time.
  static constexpr RaceTime kBoardFillTime{160000};

  static void fire_missile(RaceContext& context, const Event& move) {
    // Once every opponent is at kMaxAttacksPerTarget, count only the missiles in flight.
    for (const bool counts_landed : {true, false}) {
      for (const Seat opponent : context.get_order()) {
        const Lane& lane = context.get_state().lanes[opponent];
        const size_t landed =
            counts_landed ? std::ranges::count_if(lane.game.board.get_cells(), is_stone) : 0;
        if (lane.incoming.size() + landed < kMaxAttacksPerTarget &&
            context.process_event({move.time, move.seat, Action::Fire, opponent}))
          return;
      }
    }
  }

  // Keeps passive play from winning a large race. Stones expire by move count, so these barely
  // affect a beginner who keeps moving, but fill the board of a player who stalls.
  static void fire_at_trailing_seats(RaceContext& context, RaceTime time) {
    const size_t active_count = context.get_state().count_active_lanes();
    for (size_t index = active_count - get_elimination_count(active_count); index < active_count;
         ++index) {
      context.process_event(
          {time, context.get_order().front(), Action::Fire, context.get_order()[index]});
    }
    context.process_event({.time = time, .action = Action::Round});
  }

  static RaceTime get_next_volley_time(const RaceState& state) {
    return state.count_active_lanes() > 2 ? kFirstVolleyTime + state.round_count * kVolleyInterval
                                          : RaceTime::max();
  }

  RaceTime get_next_shower_time(const RaceState& state) const {
    return kShowerStartTime +
           state.shower_count * kBoardFillTime / (get_options().size * get_options().size);
  }
};

}  // namespace race2048::server
