// The replay viewer: every board of a race, at any speed and any moment.
#pragma once

#include "client/model/playback.h"
#include "client/screens/common/lane_board.h"
#include "client/screens/common/missiles.h"
#include "client/screens/common/screen.h"

namespace race2048::client {

// Shown while a replay loads, or if loading failed.
class ReplayStatusScreen final : public Screen {
 public:
  ReplayStatusScreen(const ScreenContext& context, const ReplayStatusRoute& route)
      : Screen(context), opened_(route.replay) {}

  std::string get_title() const override {
    return opened_->error ? tr("No replay") : tr("Fetching the replay");
  }

 private:
  void lay_out_page(const ui::Ui& ui, ui::Rect page) override;
  std::string get_default_control_id() const override { return "main"; }
  std::vector<ui::Hint> get_hints() override { return {make_back_hint(tr("Back"))}; }

  std::shared_ptr<const OpenedReplay> opened_;
};

class ReplayScreen final : public Screen {
 public:
  ReplayScreen(const ScreenContext& context, const ReplayRoute& route);

  std::string get_title() const override { return tr("Replay"); }
  bool is_interruptible() const override { return false; }

 private:
  void on_update(Seconds step) override;
  bool on_input(const ui::Input& input) override;
  void lay_out_page(const ui::Ui& ui, ui::Rect page) override;
  std::string get_default_control_id() const override { return "scrub"; }
  std::vector<ui::Hint> get_hints() override;

  void lay_out_scrub_bar(const ui::Ui& ui, ui::Rect line);
  void lay_out_buttons(const ui::Ui& ui, ui::Rect line);
  bool handle_scrub_input(const ui::Input& input, const ui::Rect& bar);
  void toggle_playing();
  void seek_adjacent_move(bool forward);
  void seek_to(Millis time);
  void save_replay();

  std::shared_ptr<const OpenedReplay> opened_;
  Playback playback_;
  std::vector<LaneBoard> boards_;  // Both indexed by seat.
  std::vector<ui::Rect> racer_areas_;
  Missiles missiles_;
  size_t speed_index_ = 1;  // The index of 1× in kSpeeds.
  bool playing_ = true;
  bool clicked_ = false;
  Instant last_advanced_at_ = get_time();
};

}  // namespace race2048::client
