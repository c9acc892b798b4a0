// A parallax background of two layers of tilted squares. It stops animating when there is no
// input.
#pragma once

#include "client/ui/render/canvas.h"

namespace race2048::ui {

class Backdrop {
 public:
  void start_animation() { remaining_time_ = kAnimationDuration; }
  void stop_animation() { remaining_time_ = {}; }
  void update(Seconds step);
  void draw(Canvas& canvas) const;

 private:
  static constexpr Seconds kAnimationDuration{3};

  Seconds remaining_time_{};
  double phase_ = 0;
};

}  // namespace race2048::ui
