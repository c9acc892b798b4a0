// The race. A racer sees their own board with the rivals' beside it; whoever is not racing, or no
// longer, sees the big screen, with every board and the standings.
#pragma once

#include "client/screens/common/invitation.h"
#include "client/screens/common/missiles.h"
#include "client/screens/common/own_board.h"
#include "client/screens/common/screen.h"
#include "client/screens/race/ghost_rival.h"
#include "client/screens/race/rival_picker.h"

namespace race2048::client {

class RaceScreen final : public Screen {
 public:
  explicit RaceScreen(const ScreenContext& context);

  std::string get_title() const override;
  bool is_interruptible() const override { return false; }

 private:
  void on_update(Seconds step) override;
  bool on_input(const ui::Input& input) override;
  void lay_out_page(const ui::Ui& ui, ui::Rect page) override;
  std::string get_default_control_id() const override { return ""; }
  std::vector<ui::Hint> get_hints() override;
  void on_back() override;

  const RaceView& get_race() const { return *get_session().get_race(); }
  Millis get_race_time() const { return get_race().get_race_time(frozen_at_.value_or(get_time())); }
  // nullopt on the big screen.
  std::optional<size_t> get_playing_seat() const {
    return spectating_ ? std::nullopt : get_race().get_own_seat();
  }
  void toggle_ready();
  void play_countdown_sound();
  void update_own_lane(const LaneView& lane);

  void lay_out_big_screen(const ui::Ui& ui, ui::Rect page, const RaceScene& scene);
  // Cuts its area out of `page`, and returns the board's square.
  ui::Rect lay_out_own_board(const ui::Ui& ui, ui::Rect& page, const RaceScene& scene, size_t seat);
  std::vector<Stat> get_stats(const LaneView& lane) const;
  // The most urgent warning for `lane`, or an empty string.
  std::string get_warning_text(const LaneView& lane) const;
  void draw_countdown(const ui::Ui& ui, const ui::Rect& square) const;

  OwnBoard own_board_;
  std::vector<LaneBoard> boards_;      // Both indexed by seat.
  std::vector<ui::Rect> racer_areas_;  // A board, or else a point on the track.
  RivalPicker rival_picker_;
  std::optional<GhostRival> ghost_;
  Missiles missiles_;
  Invitation invitation_;
  ui::Stage confetti_;
  bool end_effects_played_ = false;
  bool spectating_ = false;
  uint32_t incoming_stone_count_ = 0;
  int64_t last_countdown_second_ = 0;
  std::optional<Instant> ended_at_;
  std::optional<Instant> frozen_at_;  // Set once the race has ended, or while disconnected.
};

}  // namespace race2048::client
