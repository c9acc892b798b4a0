// An animated board. Fast play shortens the slides, and a new slide interrupts the previous one,
// so the display never lags behind the input.
#pragma once

#include "client/ui/render/actors.h"
#include "shared/rules/slide.h"

namespace race2048::ui {

class BoardView {
 public:
  // Returns the largest tile that it merged, or kEmpty.
  Cell animate_slide(const Board& from, Direction direction);
  // Tiles that are new on `board` appear once the slide has ended.
  void set_board(const Board& board);
  // Briefly shifts the tiles toward `direction`.
  void animate_blocked_move(Direction direction);

  void update(Seconds step);
  void draw(Canvas& canvas, const Rect& square) const;

 private:
  Board displayed_board_;
  Stage tiles_;
  Stage bursts_;
  Seconds slide_remaining_{};
  Seconds since_slide_{1};
  Direction nudge_direction_ = Direction::Up;
  Seconds nudge_remaining_{};
};

void draw_static_board(Canvas& canvas, const Board& board, const Rect& square);
double get_board_radius(const Rect& square);

}  // namespace race2048::ui
