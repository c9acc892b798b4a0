// A position in a replay, exposed as a RaceView.
#pragma once

#include <memory>
#include <vector>

#include "client/model/race_view.h"
#include "shared/bot/review.h"
#include "shared/replay/replay_file.h"

namespace race2048::client {

class Playback {
 public:
  // `viewer_id` is the player whose seat is highlighted.
  Playback(std::shared_ptr<const Replay> replay, uint64_t viewer_id);

  const Replay& get_replay() const { return *replay_; }
  const RaceView& get_view() const { return view_; }
  Millis get_time() const { return time_; }
  Millis get_duration() const { return replay_->events.back().time; }

  void seek(Millis time);
  // Seeks to just after the viewer's next or previous move; any racer's, if the viewer has no
  // seat.
  void seek_adjacent_move(bool forward);

 private:
  bool is_step_boundary(size_t event_index) const;
  void seek_to_event(size_t applied_count);

  std::shared_ptr<const Replay> replay_;
  RaceState state_;
  size_t applied_count_ = 0;
  Millis time_{};
  size_t snapshot_interval_;
  std::vector<RaceState> snapshots_;  // One per `snapshot_interval_` events, for seeking back.
  RaceView view_;
};

// The moves that led to the seat's boards, without those that were undone.
std::vector<PlayedMove> extract_moves(const Replay& replay, Seat seat);

// Indexed by exponent: the time when `seat` first had a tile that large.
std::vector<Millis> compute_splits(const Replay& replay, Seat seat);
void record_splits(std::vector<Millis>& splits, const Board& board, Millis time);

}  // namespace race2048::client
