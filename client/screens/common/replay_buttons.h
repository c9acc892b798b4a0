// The buttons that lead from a result to its replay, its review and its ghost.
#pragma once

#include "client/screens/common/screen_context.h"
#include "client/ui/widgets/widgets.h"

namespace race2048::client {

ui::Button make_replay_button(ScreenContext& context, ReplayPurpose purpose,
                              const std::string& race_id, uint64_t player);

}  // namespace race2048::client
