// The choices that pick one of a server's leaderboards.
#pragma once

#include "client/ui/widgets/widgets.h"
#include "proto/leaderboard.pb.h"

namespace race2048::client {

// Cuts its lines off the top of `page`. `query` must outlive the frame's controls.
void lay_out_list_filters(const ui::Ui& ui, ui::Rect& page, pb::GetLeaderboard& query,
                          const ui::Action& on_change);

}  // namespace race2048::client
