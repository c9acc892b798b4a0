// Who is in a room, with the tally of its series.
#pragma once

#include "client/model/session.h"
#include "client/ui/widgets/list_view.h"

namespace race2048::client {

// Players first, by their points if a series is on. Its control is called "players".
void draw_members(const ui::Ui& ui, ui::ListView& view, ui::Rect panel, const Session& session,
                  const std::function<void(const pb::Player&)>& on_open);

}  // namespace race2048::client
