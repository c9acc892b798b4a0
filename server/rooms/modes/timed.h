// Timed, and the daily challenge: the best score on a single board when the time is up.
#pragma once

#include "server/rooms/modes/mode.h"

namespace race2048::server {

class Timed final : public Mode {
 public:
  Timed(const RaceOptions& options, RaceTime duration) : Mode(options), duration_(duration) {}

  RaceTime get_deadline(const RaceState& /*state*/) const override { return duration_; }

 private:
  RaceTime duration_;
};

}  // namespace race2048::server
