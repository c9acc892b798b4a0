// Sprint: the first to make the goal tile wins. The others get 30 s more, then rank by score.
#pragma once

#include <algorithm>

#include "server/rooms/modes/mode.h"

namespace race2048::server {

class Sprint final : public Mode {
 public:
  using Mode::Mode;

  void on_move(RaceContext& context, const Event& move) const override {
    const Board& board = context.get_state().lanes[move.seat].game.board;
    if (board.get_highest_tile() >= static_cast<uint64_t>(get_options().goal)) {
      context.process_event({move.time, move.seat, Action::Finish});
    }
  }

  RaceTime get_deadline(const RaceState& state) const override {
    RaceTime end = Mode::get_deadline(state);
    for (const Lane& lane : state.lanes) {
      if (lane.status == LaneStatus::Finished) end = std::min(end, lane.status_time + kGracePeriod);
    }
    return end;
  }

 private:
  static constexpr RaceTime kGracePeriod{30000};
};

}  // namespace race2048::server
