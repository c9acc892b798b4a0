// The results screen: standings, rating changes, and the button for the next race.
#pragma once

#include <memory>

#include "client/screens/common/screen.h"
#include "client/ui/widgets/list_view.h"

namespace race2048::client {

class ResultsScreen final : public Screen {
 public:
  explicit ResultsScreen(const ScreenContext& context);

  std::string get_title() const override;

 private:
  void on_update(Seconds step) override;
  bool on_input(const ui::Input& input) override;
  void lay_out_page(const ui::Ui& ui, ui::Rect page) override;
  std::string get_default_control_id() const override { return "ready"; }
  std::vector<ui::Hint> get_hints() override {
    return make_menu_hints(is_single_player() ? tr("Home") : tr("Lobby"));
  }
  void on_back() override;

  const RaceOutcome& get_outcome() const { return *get_session().get_outcome(); }
  const pb::Results& get_results() const {
    return results_with_ghost_ ? *results_with_ghost_ : get_outcome().results;
  }
  bool is_daily() const { return get_outcome().options.mode == ModeKind::Daily; }
  bool is_single_player() const { return race2048::is_single_player(get_outcome().options); }
  // Null unless this was a ghost race.
  const OpenedReplay* get_ghost() const {
    return get_outcome().options.ghost != Ghost::None ? get_state().ghost.get() : nullptr;
  }
  const pb::Performance& get_selected_standing() const;
  std::string get_caption() const;
  std::string get_headline() const;
  std::string get_save_status_text() const;
  ui::Button make_main_button();
  void lay_out_standings(const ui::Ui& ui, ui::Rect panel);
  void lay_out_chart(const ui::Ui& ui, ui::Rect panel) const;
  void lay_out_detail(const ui::Ui& ui, ui::Rect panel) const;

  std::optional<pb::Results> results_with_ghost_;
  ui::ListView standings_;
  // Holds the player's leaderboard rank. Null until requested; shared with the request's callback.
  std::shared_ptr<pb::Leaderboard> leaderboard_;
  Instant shown_at_ = get_time();
  Instant last_move_key_at_ = shown_at_;
};

}  // namespace race2048::client
