// The race header: the goal, each racer's progress, and the clock.
#pragma once

#include "client/screens/common/lane_board.h"

namespace race2048::client {

// Sets each of `scene.racer_areas` to that racer's point on the track.
void draw_race_header(const ui::Ui& ui, ui::Rect line, const RaceScene& scene);

}  // namespace race2048::client
