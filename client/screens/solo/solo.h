// The solo screen. Each size and rule set has its own saved game, so switching loses nothing.
#pragma once

#include "client/screens/common/own_board.h"
#include "client/screens/common/screen.h"
#include "shared/bot/review.h"

namespace race2048::client {

class SoloScreen final : public Screen {
 public:
  explicit SoloScreen(const ScreenContext& context) : Screen(context), own_board_(*this) {}

  std::string get_title() const override;

 private:
  enum class SoloPhase : uint8_t { Playing, Won, Stuck, Over };

  void on_update(Seconds step) override;
  bool on_input(const ui::Input& input) override;
  void lay_out_page(const ui::Ui& ui, ui::Rect page) override;
  std::string get_default_control_id() const override {
    return get_phase() == SoloPhase::Playing ? "" : "onward";
  }
  std::vector<ui::Hint> get_hints() override;
  void on_back() override;

  SoloPhase get_phase() const;
  bool is_switching() const { return get_connection().get_requested_solo().has_value(); }
  void begin_game(const RaceView& race);
  void update_game_state(const RaceView& race);
  void undo_move();
  void show_hint();
  void start_new_game();
  void confirm_resign();
  std::string get_status_text() const;
  void draw_heading(const ui::Ui& ui, ui::Rect area) const;
  void lay_out_buttons(const ui::Ui& ui, ui::Rect area);
  void lay_out_phase(const ui::Ui& ui, const ui::Rect& square);

  OwnBoard own_board_;
  // Copies, which stay on screen while the server switches games.
  uint32_t seen_generation_ = 0;
  RaceOptions options_{.mode = ModeKind::Solo};
  LaneView lane_;
  std::optional<PlayedMove> hint_;  // Shown until the board changes.
  bool game_over_ = false;

  bool has_won_ = false;
  bool showing_win_ = false;
  bool card_dismissed_ = false;
  Seconds since_move_{};  // Delays the result card, so that the last move is visible.
  std::optional<Seconds> intro_elapsed_;  // Time into the Ready/Go animation.
  ui::Stage confetti_;
  // The best score when this game was opened. Shared with the request's callback.
  std::shared_ptr<uint64_t> previous_best_ = std::make_shared<uint64_t>();
};

}  // namespace race2048::client
