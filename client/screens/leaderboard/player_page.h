// One player's statistics, rating history and games.
#pragma once

#include <memory>

#include "client/screens/common/screen.h"
#include "client/ui/widgets/list_view.h"

namespace race2048::client {

class PlayerScreen final : public Screen {
 public:
  PlayerScreen(const ScreenContext& context, PlayerRoute route)
      : Screen(context), player_id_(route.player_id) {}

  std::string get_title() const override { return tr("Player page"); }

 private:
  // Shared with the requests in flight, which may outlive the screen.
  struct PlayerPageState {
    std::optional<pb::PlayerPage> page;  // With all the history so far.
    std::optional<std::string> error;
    bool request_pending = false;
  };

  void on_update(Seconds step) override;
  void lay_out_page(const ui::Ui& ui, ui::Rect page) override;
  std::string get_default_control_id() const override { return "history"; }
  std::vector<ui::Hint> get_hints() override { return make_menu_hints(tr("Back")); }

  void lay_out_host_buttons(const ui::Ui& ui, ui::Rect line, const pb::PlayerPage& page);
  static void draw_stats(const ui::Ui& ui, ui::Rect area, const pb::PlayerPage& page);
  void lay_out_history(const ui::Ui& ui, ui::Rect panel, const pb::PlayerPage& page);

  uint64_t player_id_;
  std::shared_ptr<PlayerPageState> page_state_ = std::make_shared<PlayerPageState>();
  ui::ListView history_;
};

}  // namespace race2048::client
