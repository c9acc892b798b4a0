// Confirms the daily challenge, since only the first attempt is ranked.
#pragma once

#include "client/screens/common/screen.h"

namespace race2048::client {

inline ConfirmDialog make_daily_dialog(ScreenContext& context, const KnownServer& server) {
  return {.heading = tr("Daily challenge"),
          .text = tr("Three minutes on the same tiles as everyone on {} today. Only your first "
                     "attempt is listed.",
                     server.address ? server.name : tr("this computer")),
          .cancel_label = tr("Not now"),
          .confirm_label = tr("Play"),
          .on_confirm =
              context.bind_action(action::Connect{{ConnectIntent::Kind::Daily, server.address}}),
          .focus_confirm = true};
}

}  // namespace race2048::client
