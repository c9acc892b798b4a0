// A room between races: who is here, what will be raced, chat, and how friends get in.
#pragma once

#include "client/screens/common/invitation.h"
#include "client/screens/common/screen.h"
#include "client/screens/lobby/room_controls.h"
#include "client/ui/widgets/list_view.h"

namespace race2048::client {

class LobbyScreen final : public Screen {
 public:
  explicit LobbyScreen(const ScreenContext& context)
      : Screen(context),
        room_controls_(*this, std::bind_front(&Screen::open_confirm_dialog, this)),
        invitation_(*this) {}

  std::string get_title() const override;

 private:
  void on_update(Seconds step) override;
  bool on_input(const ui::Input& input) override;
  void lay_out_page(const ui::Ui& ui, ui::Rect page) override;
  std::string get_default_control_id() const override { return "ready"; }
  std::vector<ui::Hint> get_hints() override;
  void on_back() override;

  void lay_out_heading(const ui::Ui& ui, ui::Rect& page);
  void lay_out_chat(const ui::Ui& ui, ui::Rect panel);
  bool should_show_advice() const;
  void lay_out_advice(const ui::Ui& ui, ui::Rect panel);
  void lay_out_buttons(const ui::Ui& ui, ui::Rect line);
  ui::Button make_main_button();
  void open_member_menu(const pb::Player& player);
  // Opens `dialog`. In a private room, confirming it leads to the offer of a new code.
  void open_removal_dialog(ConfirmDialog dialog);
  void open_bot_menu();
  void send_chat();

  RoomControls room_controls_;
  Invitation invitation_;
  ui::ListView member_list_;
  // Shared with the send request's callback, which restores the text on an error.
  std::shared_ptr<ui::TextField> draft_ =
      std::make_shared<ui::TextField>("", limits::kMaxChatLength);
  size_t chat_scroll_offset_ = 0;
};

}  // namespace race2048::client
