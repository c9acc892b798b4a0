// The cards in a list of rooms, on the home screen and on a server's own.
#pragma once

#include <string>
#include <vector>

#include "client/ui/widgets/list_view.h"
#include "proto/game.pb.h"

namespace race2048::client {

struct RoomRow {
  std::string title;
  std::string detail;
  std::string action_label;
  bool is_joinable = false;  // A race that can be joined now.
  ui::Action on_open;
};

RoomRow make_room_row(const pb::RoomSummary& room, ui::Action open);

// Its control is called "rooms".
void draw_room_rows(const ui::Ui& ui, ui::ListView& view, const ui::Rect& area,
                    const std::vector<RoomRow>& rows);

}  // namespace race2048::client
