// Knockout: each round eliminates the lowest-scoring quarter. A restart resets the round's points,
// so that rapid random moves across many boards cannot win.
#pragma once

#include <algorithm>

#include "server/rooms/modes/mode.h"

namespace race2048::server {

class Knockout final : public Mode {
 public:
  using Mode::Mode;

  RaceTime get_next_timer(const RaceState& state) const override {
    return std::min<RaceTime>(Mode::get_next_timer(state), get_round_end_time(state.round_count));
  }

  void on_time(RaceContext& context, RaceTime time) const override {
    Mode::on_time(context, time);
    const RaceState& state = context.get_state();
    if (time < get_round_end_time(state.round_count)) return;
    // Active seats come first in the order.
    for (size_t elimination_count = get_elimination_count(state.count_active_lanes());
         elimination_count > 0; --elimination_count) {
      context.process_event(
          {time, context.get_order()[state.count_active_lanes() - 1], Action::Out});
    }
    if (!is_decided(state)) context.process_event({.time = time, .action = Action::Round});
  }
};

}  // namespace race2048::server
