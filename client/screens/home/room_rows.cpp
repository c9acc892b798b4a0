#include "client/screens/home/room_rows.h"

#include <format>

#include "shared/wire/convert.h"
#include "shared/wire/limits.h"

namespace race2048::client {

RoomRow make_room_row(const pb::RoomSummary& room, ui::Action open) {
  const bool full = room.players() >= limits::kMaxRoomPlayers;
  return {.title = room.name(),
          .detail = std::format("{} · {}{}", describe_options(read_options(room.options()).value()),
                                tr_count("{} player", "{} players", room.players()),
                                room.racing() ? std::format(" · {}", tr("Racing")) : ""),
          .action_label = room.locked()           ? tr("Locked")
                          : full || room.racing() ? tr("Watch")
                                                  : tr("Join"),
          .is_joinable = !room.locked() && !full && !room.racing(),
          .on_open = std::move(open)};
}

void draw_room_rows(const ui::Ui& ui, ui::ListView& view, const ui::Rect& area,
                    const std::vector<RoomRow>& rows) {
  const auto draw_row = [&](size_t index, ui::Rect card, ui::RowState state) {
    const RoomRow& row = rows[index];
    ui.canvas.draw_surface(card, ui.theme.card, 10);
    card = card.inset_by(16, 13);
    const double width = ui.canvas.measure_text(row.action_label, ui.get_bold_style()) + 40;
    const auto kind = row.is_joinable ? ui::ButtonKind::Primary : ui::ButtonKind::OnPage;
    ui.draw_button_face(card.cut_right(width, 12), {.label = row.action_label, .kind = kind},
                        state.control);
    ui.canvas.draw_text(row.title, card.cut_top(22), ui.get_bold_style());
    ui.canvas.draw_text(row.detail, card, ui.get_muted_style());
  };
  view.draw(ui, area, {"rooms", rows.size(), 68, 10, draw_row, [rows](size_t index) {
                         rows[index].on_open();
                       }});
}

}  // namespace race2048::client
