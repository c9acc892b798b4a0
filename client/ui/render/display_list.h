// One frame as a list of draw commands in pixels. Comparing two gives the areas to repaint.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "client/ui/render/colour.h"
#include "client/ui/render/fonts.h"

namespace race2048::ui {

struct PixelRect {
  int x = 0;
  int y = 0;
  int w = 0;
  int h = 0;

  bool is_empty() const { return w <= 0 || h <= 0; }
  PixelRect get_intersection(const PixelRect& other) const {
    const int left = std::max(x, other.x);
    const int top = std::max(y, other.y);
    return {left, top, std::min(x + w, other.x + other.w) - left,
            std::min(y + h, other.y + other.h) - top};
  }
  bool operator==(const PixelRect&) const = default;
};

// Draws `text` if it is non-empty, else `path` if it is non-empty, else a rounded rectangle.
struct DrawCommand {
  PixelRect box;
  PixelRect visible;  // The part of `box` that is not clipped.
  Colour colour;
  int radius = 0;
  int stroke = 0;        // 0 fills the shape.
  int tilt_degrees = 0;  // A tilted shape is a square that is turned inside `box`.
  std::string text;
  Font font;
  std::vector<std::pair<float, float>> path;  // From the corner of `box`.
};

struct DisplayList {
  int width = 0;
  int height = 0;
  std::vector<DrawCommand> commands;  // Back to front.
};

// Finds the areas in which a display list differs from the previous one, by hashing a grid.
class DamageTracker {
 public:
  std::vector<PixelRect> compute_damage(const DisplayList& display_list);
  // The next display list differs everywhere.
  void invalidate_all() { hashes_.clear(); }

 private:
  std::vector<size_t> hashes_;
  int width_ = 0;
  int height_ = 0;
};

}  // namespace race2048::ui
