// Selects which rivals' boards to show in a large race: the leader's, and those nearest in place.
#pragma once

#include <vector>

#include "client/model/race_view.h"

namespace race2048::client {

class RivalPicker {
 public:
  // Returns all rivals if there are few enough. A rival keeps the same index while selected.
  const std::vector<size_t>& select_rivals(const RaceView& race, size_t own_seat, Instant now);

 private:
  std::vector<size_t> seats_;
  Instant next_selection_at_;
};

}  // namespace race2048::client
