#include "server/rooms/score_chart.h"

namespace race2048::server {

void ScoreChart::sample_until(RaceTime time, const RaceState& state) {
  for (; sample_count_ * kSampleInterval < time; ++sample_count_) {
    for (const Lane& lane : state.lanes) scores_.push_back(static_cast<uint32_t>(lane.game.score));
  }
}

std::vector<uint64_t> ScoreChart::get_scores(Seat seat, const RaceState& state) const {
  std::vector<uint64_t> points;
  for (size_t sample = 0; sample < sample_count_; sample += get_stride()) {
    points.push_back(scores_[sample * state.lanes.size() + seat]);
  }
  points.push_back(state.lanes[seat].game.score);
  return points;
}

}  // namespace race2048::server
