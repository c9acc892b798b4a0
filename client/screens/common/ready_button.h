// The button that leads to the next race, in the lobby and after the results.
#pragma once

#include <string>

#include "client/screens/common/screen_context.h"
#include "client/ui/widgets/widgets.h"

namespace race2048::client {

// Starts the race if the player can start one and all others are ready; otherwise toggles the
// ready flag. Its control id is "ready".
ui::Button make_ready_button(ScreenContext& context, std::string start_label,
                             std::string ready_label);

// As above, for a screen that shows the last race. If the room's options have changed since, it
// leads to the lobby instead, which shows them.
ui::Button make_rematch_button(ScreenContext& context, const std::string& label);

// Opens the leaderboard; or, for an owner or acting owner who is ready, starts without the players
// who are not.
ui::Button make_secondary_button(ScreenContext& context);

}  // namespace race2048::client
