// A server's leaderboards.
#pragma once

#include "client/model/leaderboard_pages.h"
#include "client/screens/common/screen.h"
#include "client/ui/widgets/list_view.h"

namespace race2048::client {

class LeaderboardScreen final : public Screen {
 public:
  explicit LeaderboardScreen(const ScreenContext& context);

  std::string get_title() const override;

 private:
  void on_update(Seconds step) override;
  void lay_out_page(const ui::Ui& ui, ui::Rect page) override;
  std::string get_default_control_id() const override;
  std::vector<ui::Hint> get_hints() override { return make_menu_hints(tr("Back")); }
  bool is_interruptible() const override { return false; }
  void on_back() override;

  bool is_opened_from_home() const;
  void reload_pages();
  void lay_out_heading(const ui::Ui& ui, ui::Rect& page);
  void lay_out_detail(const ui::Ui& ui, ui::Rect panel, const pb::Entry& entry);
  void lay_out_entries(const ui::Ui& ui, ui::Rect panel);
  void show_next_server();

  pb::GetLeaderboard query_ = get_state().view.leaderboard_query;
  std::shared_ptr<LeaderboardPages> pages_;
  ui::ListView list_view_;
  bool found_own_row_ = false;
};

}  // namespace race2048::client
