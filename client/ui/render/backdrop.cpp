#include "client/ui/render/backdrop.h"

namespace race2048::ui {
namespace {

constexpr Seconds kDecelerationTime{1.5};
// The backdrop moves less than a pixel per frame at this interval.
constexpr Millis kFrameTime{50};

struct Square {
  Point position;  // As a fraction of the window size.
  double extent;
  int degrees;
  bool is_foreground;
};

constexpr Square kSquares[] = {
    {{0.395, 0.075}, 100, 28, false}, {{0.38, 0.95}, 150, -9, false},
    {{0.975, 0.06}, 200, 18, false},  {{0.035, 0.86}, 260, 12, true},
    {{0.98, 0.92}, 170, -13, true},
};

}  // namespace

void Backdrop::update(Seconds step) {
  phase_ += 0.3 * step.count() * std::min(remaining_time_ / kDecelerationTime, 1.0);
  remaining_time_ = std::max(remaining_time_ - step, Seconds());
}

void Backdrop::draw(Canvas& canvas) const {
  if (remaining_time_ > Seconds()) canvas.request_redraw(kFrameTime);
  const Rect bounds = canvas.get_bounds();
  for (const Square& square : kSquares) {
    const double amplitude = square.is_foreground ? 44 : 16;
    canvas.draw_tilted_square(
        {square.position.x * bounds.w + amplitude * std::sin(phase_),
         square.position.y * bounds.h + amplitude * std::sin(phase_ * 0.6) / 2},
        square.extent, canvas.get_theme().backdrop[square.is_foreground ? 0 : 1], square.degrees);
  }
}

}  // namespace race2048::ui
