// Confirmation dialogs for host commands.
#pragma once

#include "client/screens/common/screen.h"

namespace race2048::client {

// Each requires AppState::admin_client.
ConfirmDialog make_ban_dialog(ScreenContext& context, const std::string& name);
ConfirmDialog make_strike_dialog(ScreenContext& context, const pb::Entry& entry,
                                 const ui::Action& on_struck = {});
ConfirmDialog make_claim_dialog(ScreenContext& context, const pb::HostReport::Claim& claim);

}  // namespace race2048::client
