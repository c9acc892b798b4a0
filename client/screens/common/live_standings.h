// Live standings for the big screen, in large type.
#pragma once

#include "client/screens/common/lane_board.h"

namespace race2048::client {

// Draws as many top rows as fit, always including the viewer's own.
void draw_live_standings(const ui::Ui& ui, ui::Rect area, const RaceScene& scene);

}  // namespace race2048::client
