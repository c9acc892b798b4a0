#include "client/screens/lobby/lobby.h"

#include "client/screens/common/common_widgets.h"
#include "client/screens/common/host_dialogs.h"
#include "client/screens/common/ready_button.h"
#include "client/screens/common/start_status.h"
#include "client/screens/lobby/chat_panel.h"
#include "client/screens/lobby/member_list.h"
#include "shared/bot/bot.h"
#include "shared/wire/convert.h"

namespace race2048::client {

using ui::Align;
using ui::Rect;

void LobbyScreen::on_update(Seconds /*step*/) {
  const AdminClient* admin_client = get_state().admin_client;
  if (get_session().has_other_members() || get_session().get_room()->onlookers() > 0 ||
      (admin_client != nullptr && !admin_client->get_report().claims().empty()))
    emit_action(
        action::ChangeViewState{[](ViewState& view) { view.hosting_advice_time = kNever; }});
}

bool LobbyScreen::on_input(const ui::Input& input) {
  if (get_controls().get_focused_id() == "say") {
    if (ui::get_key(input) != ui::Key::Escape) return false;
    get_controls().set_focus("");
    return true;
  }
  const auto* press = std::get_if<ui::KeyPress>(&input);
  if (press != nullptr && press->position == ui::parse_key_name("T")) {
    get_controls().set_focus("say");
    return true;
  }
  if (ui::get_key(input) != ui::Key::Space) return false;
  make_main_button().action();
  return true;
}

std::string LobbyScreen::get_title() const {
  return tr("Lobby, {} of {} ready",
            get_session().count_other_ready_players() + int{get_session().is_ready()},
            get_session().get_player_count());
}

void LobbyScreen::lay_out_page(const ui::Ui& ui, Rect page) {
  lay_out_heading(ui, page);
  lay_out_start_status(ui, *this, page);
  const bool portrait = ui.canvas.is_portrait();
  Rect right =
      portrait ? page.cut_bottom(520, 16) : page.cut_right(std::max(590.0, page.w * 0.55), 16);
  const Rect chat = portrait ? page.cut_right(page.w * 0.48, 16)
                             : page.cut_bottom(std::max(page.h * 0.38, 180.0), 16);
  const Rect buttons = right.cut_bottom(60, 16);
  const Rect invitation = right.cut_bottom(std::clamp(right.h - 370, 100.0, 160.0), 14);

  Rect members = ui.draw_panel(page, 16);
  if (get_session().is_owner())
    ui.draw_button(members.cut_bottom(34, 8).cut_right(150),
                   {"bot", tr("Add a bot"), [this] { open_bot_menu(); }, ui::ButtonKind::OnPanel});
  draw_members(ui, member_list_, members, get_session(),
               std::bind_front(&LobbyScreen::open_member_menu, this));
  // Advice is shown only in an otherwise empty room, so it can replace the chat.
  should_show_advice() ? lay_out_advice(ui, ui.draw_panel(chat, 16))
                       : lay_out_chat(ui, ui.draw_panel(chat, 14));
  room_controls_.lay_out_race_options(ui, ui.draw_panel(right, 18));
  invitation_.lay_out_panel(ui, ui.draw_panel(invitation, 10).inset_by(4, 0), [this] {
    open_dialog({"done", [this](const ui::Ui& dialog_ui) {
                   invitation_.lay_out_dialog(dialog_ui, [this] { close_dialog(); });
                 }});
  });
  lay_out_buttons(ui, buttons);
}

std::vector<ui::Hint> LobbyScreen::get_hints() {
  if (get_controls().get_focused_id() == "say")
    return {{"Enter", "A", tr("Send")},
            {"Esc", "B", tr("Done"), [this] { get_controls().set_focus(""); }}};
  const ui::Button main = make_main_button();
  std::vector<ui::Hint> hints = make_menu_hints(tr("Leave"));
  hints.insert(hints.begin(), {"Space", "", main.label, main.action});
  if (!get_session().get_room()->settings().chat_off() && !should_show_advice())
    hints.insert(hints.begin() + 1, {ui::get_key_label(ui::parse_key_name("T")), "", tr("Chat")});
  return hints;
}

void LobbyScreen::on_back() {
  // Confirm first: Esc also closes the results screen, and may be pressed twice.
  if (!get_session().has_other_members()) return emit_action(action::LeaveRoom());
  open_confirm_dialog({tr("Leave this room?"), tr("The others go on without you."), tr("Stay"),
                       tr("Leave"), bind_action(action::LeaveRoom())});
}

void LobbyScreen::lay_out_heading(const ui::Ui& ui, Rect& page) {
  const pb::Room& room = *get_session().get_room();
  Rect line = draw_heading(ui, page, room.name(), "");
  const ui::Button open{"room", tr("This room"), [this] {
                          open_dialog({"done", [this](const ui::Ui& dialog_ui) {
                                         room_controls_.lay_out_room_settings(
                                             dialog_ui, [this] { close_dialog(); });
                                       }});
                        }};
  const double width = ui.measure_button_width(open, 42);
  ui.draw_button(line.cut_right(width, 14).make_centred(width, 42), open);

  std::string state = get_session().get_welcome()->server_name();
  const auto add = [&](bool applies, const std::string& part) {
    const std::string longer = state + " · " + part;
    if (applies && ui.canvas.measure_text(longer, ui.get_muted_style(16)) <= line.w) state = longer;
  };
  const auto spectator_count =
      room.onlookers() + std::ranges::count_if(room.members(), [](const pb::Room::Member& member) {
        return member.role() != pb::ROLE_PLAYER && !member.inactive();
      });
  add(room.settings().is_private(), tr("Private"));
  add(room.settings().locked(), tr("Locked"));
  add(room.options().hide_boards(), tr("Hidden boards"));
  add(spectator_count > 0, tr("{} watching", spectator_count));
  ui.canvas.draw_text(state, line, ui.get_muted_style(16).with_alignment(Align::Right));
}

void LobbyScreen::lay_out_chat(const ui::Ui& ui, Rect panel) {
  const Rect entry = panel.cut_bottom(40, 10);
  const auto scroll = [this](const ui::Input& input) {
    const auto* wheel = std::get_if<ui::Scroll>(&input);
    if (wheel == nullptr) return false;
    const auto max_offset =
        std::max<ptrdiff_t>(std::ssize(get_session().get_chat().get_visible_lines()) - 1, 0);
    chat_scroll_offset_ = std::clamp<ptrdiff_t>(
        static_cast<ptrdiff_t>(chat_scroll_offset_) - wheel->rows, 0, max_offset);
    return true;
  };
  ui.controls.add({.id = "chat", .area = panel, .on_input = scroll, .pointer_only = true});
  draw_chat(ui, panel, get_session().get_chat(), chat_scroll_offset_);
  if (get_session().get_room()->settings().chat_off()) {
    ui.canvas.draw_text(tr("Chat is off."), entry,
                        ui.get_muted_style().with_alignment(Align::Centre));
  } else {
    draw_text_field(ui, *draft_, entry, {"say", tr("Say something"), [this] { send_chat(); }});
  }
}

bool LobbyScreen::should_show_advice() const {
  return get_state().admin_client != nullptr &&
         get_time() >= get_state().view.hosting_advice_time && invitation_.is_reachable();
}

void LobbyScreen::lay_out_advice(const ui::Ui& ui, Rect panel) {
  ui.canvas.draw_text(tr("Nobody has joined yet"), panel.cut_top(26, 6),
                      {19, true, ui.theme.accent});
  ui.canvas.draw_paragraph(invitation_.format_firewall_advice(), panel, ui.get_body_style(15));
}

void LobbyScreen::lay_out_buttons(const ui::Ui& ui, Rect line) {
  ui.draw_buttons(line, {{"leave", tr("Leave"), bind_action(action::LeaveRoom())},
                         make_secondary_button(*this)});
  ui.draw_button(line, make_main_button());
}

ui::Button LobbyScreen::make_main_button() {
  return make_ready_button(*this, tr("Start race"), tr("Ready"));
}

void LobbyScreen::open_member_menu(const pb::Player& player) {
  const uint64_t id = player.id();
  std::vector<ui::Button> buttons{
      {"page", tr("Player page"), bind_action(action::OpenRoute{PlayerRoute{id}})}};
  if (is_server_bot(id)) {
    if (get_session().is_owner())
      buttons.push_back({"kick", tr("Remove from the room"),
                         bind_action(make_request(&Session::kick_player, id))});
  } else if (id != get_session().get_player_id()) {
    const bool muted = get_session().get_chat().is_muted(id);
    buttons.push_back(
        {"mute", muted ? tr("Unmute") : tr("Mute"), bind_action(action::SetMuted{id, !muted})});
    const ConfirmDialog kick{tr("Remove this player?"),
                             tr("{} cannot come back to this room.", player.name()), tr("Cancel"),
                             tr("Remove"), bind_action(make_request(&Session::kick_player, id))};
    if (get_session().is_owner())
      buttons.push_back(
          {"kick", tr("Remove from the room"), [this, kick] { open_removal_dialog(kick); }});
    if (get_state().admin_client != nullptr) {
      buttons.push_back({"ban", tr("Ban from the server"), [this, name = player.name()] {
                           open_removal_dialog(make_ban_dialog(*this, name));
                         }});
    }
  }
  open_menu(player.name(), buttons);
}

void LobbyScreen::open_removal_dialog(ConfirmDialog dialog) {
  if (get_session().is_owner() && get_session().get_room()->settings().is_private()) {
    dialog.on_confirm = [this, remove_member = dialog.on_confirm] {
      remove_member();
      open_confirm_dialog(
          {.heading = tr("Change the room's code?"),
           .text = tr("With the old code, that player can still watch, or join under another name. "
                      "Members keep their places, and a TV needs the new link."),
           .cancel_label = tr("Keep it"),
           .confirm_label = tr("New code"),
           .on_confirm = bind_action(make_request(&Session::renew_code)),
           .focus_confirm = true});
    };
  }
  open_confirm_dialog(dialog);
}

void LobbyScreen::open_bot_menu() {
  std::vector<ui::Button> buttons;
  buttons.reserve(kBotLevels.size());
  for (size_t level = 0; level < kBotLevels.size(); ++level) {
    const BotLevel& bot = kBotLevels[level];
    buttons.push_back({.id = std::string(bot.key),
                       .label = tr(bot.title),
                       .action = bind_action(make_request(&Session::add_bot, level)),
                       .note = tr("{} moves/s", bot.moves_per_second)});
  }
  open_menu(tr("Add a bot"), buttons);
}

void LobbyScreen::send_chat() {
  const std::string text = draft_->get_text();
  if (text.find_first_not_of(' ') == std::string::npos) return get_controls().set_focus("");
  *draft_ = {"", limits::kMaxChatLength};
  chat_scroll_offset_ = 0;
  action::SendRequest request = make_request(&Session::send_chat, text);
  request.on_response = [draft = draft_, text](const pb::Response& response) {
    if (response.has_error() && draft->get_text().empty()) draft->handle_input(ui::TextEvent{text});
  };
  emit_action(std::move(request));
}

}  // namespace race2048::client
