// Every lane's score over a race, for the chart in its results.
#pragma once

#include <vector>

#include "shared/replay/race_state.h"

namespace race2048::server {

class ScoreChart {
 public:
  // Call before each event.
  void sample_until(RaceTime time, const RaceState& state);

  RaceTime get_step() const { return get_stride() * kSampleInterval; }
  // The score of `seat` at the race start, after each step, and in `state`.
  std::vector<uint64_t> get_scores(Seat seat, const RaceState& state) const;

 private:
  static constexpr RaceTime kSampleInterval{500};
  static constexpr uint32_t kMaxSteps = 90;

  uint32_t get_stride() const { return sample_count_ / kMaxSteps + 1; }

  uint32_t sample_count_ = 0;
  std::vector<uint32_t> scores_;  // Sample by sample, seat by seat. Ten minutes fit in 32 bits.
};

}  // namespace race2048::server
