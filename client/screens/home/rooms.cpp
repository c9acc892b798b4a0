#include "client/screens/home/rooms.h"

#include <utility>

#include "client/screens/common/common_widgets.h"
#include "client/screens/home/daily_dialog.h"

namespace race2048::client {
namespace {

constexpr Millis kRoomRefreshInterval{500};

}  // namespace

void RoomsScreen::on_update(Seconds /*step*/) {
  Listing& listing = *listing_;
  if (std::exchange(listing.has_refresh_ended, false))
    refresh_time_ = get_time() + kRoomRefreshInterval;
  if (listing.is_request_pending || get_time() < refresh_time_) return;
  listing.is_request_pending = true;
  const uint32_t after_id = listing.partial_rooms.empty() ? 0 : listing.partial_rooms.back().id();
  // Only as far as the player has scrolled, and a little further.
  const size_t min_room_count = list_view_.get_visible_end() + limits::kMaxPageRows / 2;
  emit_action(make_query(&Session::list_rooms, after_id,
                         std::bind_front(&Listing::on_response, listing_, min_room_count)));
}

void RoomsScreen::Listing::on_response(size_t min_room_count, const pb::Response& response) {
  is_request_pending = false;
  const auto& page = response.rooms().rooms();
  partial_rooms.insert(partial_rooms.end(), page.begin(), page.end());
  if (response.rooms().more() && !page.empty() && partial_rooms.size() < min_room_count) return;
  if (!response.has_error()) {
    rooms = std::move(partial_rooms);
    loaded = true;
  }
  partial_rooms.clear();
  has_refresh_ended = true;
}

void RoomsScreen::lay_out_page(const ui::Ui& ui, ui::Rect page) {
  ui.canvas.request_redraw(kRoomRefreshInterval);
  page = page.make_centred(std::min(page.w, 820.0), page.h);
  draw_heading(ui, page, get_session().get_welcome()->server_name(),
               format_address(get_connection().get_address()));
  ui::Rect buttons = page.cut_bottom(60, 14);
  lay_out_shortcuts(ui, page.cut_bottom(48, 16));

  std::vector<RoomRow> rows;
  for (const pb::RoomSummary& room : listing_->rooms) {
    rows.push_back(make_room_row(room, bind_action(make_request(&Session::join_room, room.id()))));
  }
  const ui::Rect panel = ui.draw_panel(page);
  draw_room_rows(ui, list_view_, panel, rows);
  if (rows.empty() && listing_->loaded) {
    draw_message(ui, panel, tr("No rooms yet"), tr("Open one, and your friends can join it."));
  }

  const ui::Action solo =
      bind_action(action::Connect{{ConnectIntent::Kind::Solo, get_connection().get_address()}});
  ui.draw_buttons(buttons, {{"home", tr("Home"), [this] { on_back(); }},
                            {"leaderboard", tr("Leaderboard"),
                             bind_action(action::OpenRoute{LeaderboardRoute()})},
                            {"solo", tr("Play solo here"), solo}});
  ui.draw_button(buttons, {"open", tr("Open a room"), bind_action(action::OpenRoom()),
                           ui::ButtonKind::Primary});
}

void RoomsScreen::lay_out_shortcuts(const ui::Ui& ui, ui::Rect line) {
  const auto daily = [this] {
    open_confirm_dialog(make_daily_dialog(
        *this, {get_session().get_welcome()->server_name(), get_connection().get_intent().server}));
  };
  ui.draw_buttons(line, {{"quick", tr("Quick join"), bind_action(action::QuickJoin())},
                         {"daily", tr("Daily challenge"), daily}});
  const auto enter = [this] {
    const auto invite = parse_invite(code_field_.get_text());
    const auto code =
        invite && !invite->code.empty() ? invite->code : parse_room_code(code_field_.get_text());
    code ? emit_action(make_request(&Session::join_by_code, *code))
         : emit_action(
               action::ShowNotification{tr("A room code has six characters, such as KQ7MXB.")});
  };
  const ui::Button enter_button{"enter", tr("Go in"), enter};
  const ui::Rect button = line.cut_right(ui.measure_button_width(enter_button, line.h), 14);
  draw_text_field(ui, code_field_, line, {"code", tr("Room code"), enter});
  ui.draw_button(button, enter_button);
}

std::vector<ui::Hint> RoomsScreen::get_hints() { return make_menu_hints(tr("Home")); }

}  // namespace race2048::client
