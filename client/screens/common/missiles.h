// Battle's missiles, which fly from one board to another and burst there.
#pragma once

#include <vector>

#include "client/model/race_view.h"
#include "client/ui/render/actors.h"

namespace race2048::client {

class Missiles {
 public:
  explicit Missiles(const RaceView& race);

  // Launches the missiles fired since the last call. `racer_areas` holds, by seat, where each
  // racer was last drawn.
  void update(const RaceView& race, std::span<const ui::Rect> racer_areas, Seconds step);
  void draw(ui::Canvas& canvas) const { stage_.draw(canvas, {}, 1); }

 private:
  void launch_missile(ui::Point from, const ui::Rect& target);

  std::vector<uint32_t> launch_counts_;  // By seat.
  ui::Stage stage_;                      // In layout units.
};

}  // namespace race2048::client
