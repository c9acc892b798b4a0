#include "client/screens/home/home.h"

#include <format>

#include "client/screens/common/common_widgets.h"
#include "client/screens/home/daily_dialog.h"
#include "shared/base/format.h"

namespace race2048::client {

using Kind = ConnectIntent::Kind;

using ui::Rect;

HomeScreen::HomeScreen(const ScreenContext& context)
    : Screen(context), address_field_(get_state().view.typed_address, limits::kMaxAddressLength) {}

std::string HomeScreen::get_title() const {
  if (get_nearby_servers().empty()) return tr("Home");
  size_t rooms = 0;
  for (const FoundServer& server : get_nearby_servers()) rooms += server.answer.room_count();
  return tr_count("{} room nearby", "{} rooms nearby", rooms);
}

void HomeScreen::lay_out_page(const ui::Ui& ui, Rect page) {
  if (ui.canvas.is_portrait()) {
    page = page.make_centred(std::min(page.w, 640.0), std::min(page.h, 1040.0));
    lay_out_menu(ui, page.cut_top(430, 28));
  } else {
    page = page.make_centred(std::min(page.w, 1120.0), std::min(page.h, 560.0));
    lay_out_menu(ui, page.cut_left(std::min(380.0, page.w * 0.39), page.w >= 1100 ? 100 : 36));
  }
  lay_out_network(ui, ui.draw_panel(page));
}

std::vector<ui::Hint> HomeScreen::get_hints() {
  std::vector<ui::Hint> hints = make_menu_hints("");
  hints.push_back({"F1", "", tr("How to play"), bind_action(action::OpenRoute{HelpRoute()})});
  return hints;
}

void HomeScreen::lay_out_menu(const ui::Ui& ui, Rect column) {
  const auto& saved = get_state().saved_solo;
  const bool has_saved_game = saved && saved->moves() > 0;
  const auto bind_connect = [this](Kind kind) { return bind_action(action::Connect{{kind}}); };
  const KnownServer server = get_state().known_servers.get_leaderboard_servers().front();
  const ui::Action open_leaderboard =
      bind_action(action::Connect{{Kind::Leaderboard, server.address}});
  const ui::Button solo{"solo", has_saved_game ? tr("Continue solo") : tr("Play solo"),
                        bind_connect(Kind::Solo), ui::ButtonKind::OnPage,
                        has_saved_game ? format_score(saved->score()) : ""};
  const ui::Button bots{"bots", tr("Race the bots"), bind_connect(Kind::RaceBots)};
  const ui::Button quick{"quick", tr("Quick join"), [this] { join_any_room(); }};
  const ui::Button daily{"daily", tr("Daily challenge"),
                         [this, server] { open_confirm_dialog(make_daily_dialog(*this, server)); }};
  const ui::Button leaderboard{"leaderboard", tr("Leaderboard"), open_leaderboard};
  const ui::Button settings{"settings", tr("Settings"),
                            bind_action(action::OpenRoute{SettingsRoute()})};
  const ui::Button help{"help", tr("How to play"), bind_action(action::OpenRoute{HelpRoute()})};
  const ui::Button quit{"quit", tr("Quit"), bind_action(action::Quit())};
  using Rows = std::vector<std::vector<ui::Button>>;
  const bool portrait = ui.canvas.is_portrait();
  const Rows rows =
      portrait ? Rows{{solo, bots}, {quick, daily, leaderboard}, {settings, help, quit}}
               : Rows{{solo}, {leaderboard, quick}, {bots, daily}, {settings, help}, {quit}};

  draw_logo(ui, column.cut_top(column.w >= 380 ? 104 : 96, portrait ? 32 : 44));
  const double height = (column.h - 64) / static_cast<double>(rows.size()) - 14;
  ui.draw_button(column.cut_top(64, 14), {"host", tr("Host a race"), bind_connect(Kind::OpenRoom),
                                          ui::ButtonKind::Primary});
  for (const std::vector<ui::Button>& row : rows) {
    Rect line = column.cut_top(height, 14);
    for (const ui::Button& button : row)
      ui.draw_button(line.cut_left(ui::divide_length(column.w, row.size(), 14), 14), button);
  }
}

void HomeScreen::lay_out_network(const ui::Ui& ui, Rect panel) {
  const Rect header = panel.cut_top(26, 12);
  ui.draw_caption(tr("ON YOUR NETWORK"), header);
  Rect entry = panel.cut_bottom(48, 10);
  ui.draw_caption(tr("NOT LISTED?"), panel.cut_bottom(18, 10));

  const std::vector<RoomRow> found = make_rows();
  draw_room_rows(ui, list_view_, panel, found);
  if (found.empty()) {
    draw_message(
        ui, panel, tr("Looking for races"),
        tr("A friend's race shows here as soon as they host it. If it does not, a firewall or "
           "a guest Wi-Fi may be hiding it: type the link from their lobby below."));
  }
  const Rect button = entry.cut_right(114, 14);
  draw_text_field(
      ui, address_field_, entry,
      {"address", tr("An invite link or an address"), [this] { connect_to_address(); }});
  ui.draw_button(button, {"connect", tr("Connect"), [this] { connect_to_address(); },
                          ui::ButtonKind::OnPanel});
  lay_out_player(ui, header);
}

void HomeScreen::lay_out_player(const ui::Ui& ui, Rect line) {
  const ui::Button name{"name", get_state().get_player_name(),
                        bind_action(action::OpenRoute{NameRoute()}), ui::ButtonKind::OnPanel};
  const double width = std::min(ui.measure_button_width(name, 30) - 16, line.w - 250);
  ui.draw_button(line.cut_right(width, 10).make_centred(width, 30), name);
  ui.canvas.draw_text(tr("Playing as"), line,
                      ui.get_muted_style().with_alignment(ui::Align::Right));
}

std::vector<RoomRow> HomeScreen::make_rows() {
  const auto bind_connect = [this](Kind kind, const FoundServer& server, uint32_t room_id = 0) {
    return bind_action(action::Connect{{kind, server.address, room_id}});
  };
  std::vector<RoomRow> rows;
  for (const FoundServer& server : get_nearby_servers()) {
    for (const pb::RoomSummary& room : server.answer.rooms()) {
      rows.push_back(make_room_row(room, bind_connect(Kind::JoinRoom, server, room.id())));
      rows.back().detail +=
          std::format(" · {} · {}", server.answer.server_name(), format_latency(server.latency));
    }
  }
  for (const FoundServer& server : get_nearby_servers()) {
    const uint32_t rooms = server.answer.room_count();
    const bool empty = rooms == 0 && server.is_compatible();
    const std::string state = server.is_compatible() ? tr_count("{} room", "{} rooms", rooms)
                                                     : tr("another version of the game");
    rows.push_back(
        {.title = server.answer.server_name(),
         .detail = std::format("{} · {} · {}", tr("Server"), state, format_address(server.address)),
         .action_label = tr("Browse"),
         .is_joinable = empty,
         .on_open = bind_connect(Kind::Browse, server)});
  }
  return rows;
}

void HomeScreen::connect_to_address() {
  const auto invite = parse_invite(address_field_.get_text());
  if (!invite) {
    get_controls().set_focus("address");
    return emit_action(action::ShowNotification{invite.error().message});
  }
  emit_action(action::ChangeViewState{
      [address = format_invite(*invite)](ViewState& view) { view.typed_address = address; }});
  emit_action(action::Connect{ConnectIntent::make_from_invite(*invite)});
}

void HomeScreen::join_any_room() {
  // Selects the server with the most players in unlocked rooms. The server selects the room.
  const auto get_priority = [](const FoundServer& server) {
    uint64_t players = 0;
    for (const pb::RoomSummary& room : server.answer.rooms())
      players += room.locked() ? 0 : room.players();
    return std::pair(server.is_compatible(), players);
  };
  const auto best = std::ranges::max_element(get_nearby_servers(), {}, get_priority);
  if (best == get_nearby_servers().end())
    return emit_action(
        action::ShowNotification{tr("No race is nearby. Host one, and your friends can join.")});
  emit_action(action::Connect{{Kind::QuickJoin, best->address}});
}

}  // namespace race2048::client
