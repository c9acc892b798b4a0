// Solo: no rival and no clock. A stuck board ends the game, except in Practice, which has undo.
#pragma once

#include "server/rooms/modes/mode.h"

namespace race2048::server {

class Solo final : public Mode {
 public:
  using Mode::Mode;

  RaceTime get_next_timer(const RaceState& /*state*/) const override { return RaceTime::max(); }
  RaceTime get_deadline(const RaceState& /*state*/) const override { return RaceTime::max(); }

  bool is_decided(const RaceState& state) const override {
    return state.lanes.front().status == LaneStatus::Stuck && !get_options().practice;
  }
};

}  // namespace race2048::server
