// A recorded run beside the player's own, on the same clock, with the split time of each new tile.
#pragma once

#include "client/app/opened_replay.h"
#include "client/model/playback.h"
#include "client/screens/common/lane_board.h"

namespace race2048::client {

class GhostRival {
 public:
  explicit GhostRival(const OpenedReplay& ghost);

  void update(const LaneView& own, Millis clock, Seconds step);
  void draw(const ui::Ui& ui, ui::Rect area) const;
  bool is_beaten_by(const LaneView& own) const;

 private:
  void draw_splits(const ui::Ui& ui, ui::Rect area) const;

  Seat seat_;
  pb::Performance result_;
  Playback playback_;
  LaneBoard board_;
  std::vector<Millis> ghost_splits_;  // Both indexed by tile exponent.
  std::vector<Millis> own_splits_;
};

}  // namespace race2048::client
