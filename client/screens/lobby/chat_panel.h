// A room's chat, newest at the bottom.
#pragma once

#include "client/model/chat_log.h"
#include "client/ui/widgets/widgets.h"

namespace race2048::client {

// Draws as many of the latest lines as fit, after skipping the newest `skip_count`.
void draw_chat(const ui::Ui& ui, ui::Rect area, const ChatLog& chat, size_t skip_count);

}  // namespace race2048::client
