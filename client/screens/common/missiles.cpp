#include "client/screens/common/missiles.h"

#include <algorithm>
#include <utility>

namespace race2048::client {

Missiles::Missiles(const RaceView& race) {
  for (const LaneView& lane : race.get_lanes()) launch_counts_.push_back(lane.missiles);
}

void Missiles::update(const RaceView& race, std::span<const ui::Rect> racer_areas, Seconds step) {
  stage_.update(step);
  for (size_t seat = 0; seat < launch_counts_.size(); ++seat) {
    const LaneView& lane = race.get_lanes()[seat];
    if (std::exchange(launch_counts_[seat], lane.missiles) >= lane.missiles ||
        lane.target >= racer_areas.size())
      continue;
    // Skip a missile if neither racer's board is on screen.
    if (racer_areas[seat].w > 0 || racer_areas[lane.target].w > 0)
      launch_missile(racer_areas[seat].get_centre(), racer_areas[lane.target]);
  }
}

void Missiles::launch_missile(ui::Point from, const ui::Rect& target) {
  constexpr Cell kFlameCell = 6;
  constexpr Seconds kFlightDuration{0.7};
  constexpr int kTrailLength = 7;
  constexpr double kGravity = 700;
  const ui::Point to = target.get_centre();
  // The target is raised by the distance that gravity pulls the missile down.
  const ui::Motion arc{
      from,
      {to.x, to.y - kGravity * kFlightDuration.count() * kFlightDuration.count() / 2},
      kFlightDuration,
      kGravity};
  for (int trail_index = kTrailLength; trail_index > 0; --trail_index) {
    stage_.add({ui::ParticleSprite{static_cast<Cell>(kFlameCell - trail_index / 3),
                                   24.0 - 2.5 * trail_index},
                arc, ui::Effect::None, -trail_index * Seconds(0.018), kFlightDuration});
  }
  stage_.add({ui::TileSprite{kStone, 30}, arc, ui::Effect::None, {}, kFlightDuration});
  for (const double scale : {0.18, 0.32})
    ui::add_burst(stage_, to, kFlameCell, kFlightDuration, std::max(target.w * scale, 100 * scale));
}

}  // namespace race2048::client
