// The player's own board, in a race or solo: its input, sounds and statistics.
#pragma once

#include <deque>

#include "client/screens/common/lane_board.h"
#include "client/screens/common/screen_context.h"

namespace race2048::client {

struct Stat {
  std::string caption;
  std::string value;
  bool is_warning = false;
  bool shows_gain = false;
};

class OwnBoard {
 public:
  explicit OwnBoard(ScreenContext& context) : context_(&context) {}

  // Moves on a direction's key, a drag or a swipe. True if the input was a key for that.
  bool handle_input(const ui::Input& input);
  void update(const LaneView& lane, Seconds step);
  // Dimmed while disconnected.
  void draw(const ui::Ui& ui, const ui::Rect& square) const;
  // A column of cards, or in a wide area a row.
  void draw_stats(const ui::Ui& ui, ui::Rect area, const std::vector<Stat>& stats) const;

  Stat get_move_rate_stat(Millis elapsed) const;
  ui::Hint make_move_hint() const;

 private:
  void submit_move(Direction direction);
  void on_move_result(Direction direction, InputResult result);
  void handle_drag(const ui::Pointer& pointer);

  ScreenContext* context_;
  LaneBoard board_;
  ui::Stage score_popups_;
  uint64_t score_ = 0;
  std::deque<Instant> recent_moves_;
  Instant rate_limit_notice_until_;
  Instant offline_notice_until_;
  std::optional<ui::Point> drag_origin_;
};

}  // namespace race2048::client
