// One racer's board on screen, following that racer's lane in the model.
#pragma once

#include "client/model/race_view.h"
#include "client/ui/render/board_view.h"
#include "client/ui/widgets/widgets.h"

namespace race2048::client {

class LaneBoard {
 public:
  // Advances running animations first, so that a new one starts at age 0. If a slide starts,
  // returns the largest tile that it merges, or kEmpty.
  std::optional<Cell> update(const LaneView& lane, Seconds step);
  void animate_blocked_move(Direction direction) { board_.animate_blocked_move(direction); }
  void draw(ui::Canvas& canvas, const ui::Rect& square) const { board_.draw(canvas, square); }

 private:
  ui::BoardView board_;
  uint32_t move_count_ = 0;
};

// A race as one frame shows it. The lists are by seat.
struct RaceScene {
  const RaceView& race;
  Millis clock;
  std::span<const LaneBoard> boards;
  std::span<ui::Rect> racer_areas;  // Where each racer is drawn: the missiles' endpoints.
  std::vector<bool> away;
};

// The score by which the lane is ranked, or was.
uint64_t get_ranking_score(const RaceView& race, const LaneView& lane);
// Knockout: when the running round ends, and whether that would put this lane out.
Millis get_next_cut_time(Millis clock);
bool is_below_cut(const RaceView& race, const LaneView& lane);

inline constexpr double kOverlayOpacity = 0.8;

// Dims a board and writes over it. The detail is left out on small boards.
void draw_banner(const ui::Ui& ui, const ui::Rect& square, std::string_view headline,
                 std::string_view detail, double headline_scale = 0.12);

// The banner of a lane that is not simply playing.
void draw_lane_status(const ui::Ui& ui, const ui::Rect& square, const RaceScene& scene,
                      size_t seat);

// The boards of these seats, as large as they fit, each under its racer's place, name and score.
void draw_boards(const ui::Ui& ui, const ui::Rect& area, const RaceScene& scene,
                 std::span<const size_t> seats);

}  // namespace race2048::client
