// Points and rectangles in layout units, which the canvas scales to pixels.
#pragma once

#include <algorithm>
#include <cmath>

namespace race2048::ui {

struct Point {
  double x = 0;
  double y = 0;
};

// A layout is made by cutting pieces off a rectangle; each cut also takes a gap after it.
struct Rect {
  double x = 0;
  double y = 0;
  double w = 0;
  double h = 0;

  double get_right() const { return x + w; }
  double get_bottom() const { return y + h; }
  Point get_centre() const { return {x + w / 2, y + h / 2}; }
  bool contains(Point p) const {
    return p.x >= x && p.x < get_right() && p.y >= y && p.y < get_bottom();
  }

  Rect inset_by(double dx, double dy) const { return {x + dx, y + dy, w - 2 * dx, h - 2 * dy}; }
  Rect inset_by(double margin) const { return inset_by(margin, margin); }
  Rect make_centred(double width, double height) const {
    return from_centre(get_centre(), width, height);
  }

  static Rect from_centre(Point centre, double width, double height) {
    return {centre.x - width / 2, centre.y - height / 2, width, height};
  }

  Rect cut_top(double height, double gap = 0) {
    const Rect slice{x, y, w, height};
    y += height + gap;
    h -= height + gap;
    return slice;
  }

  Rect cut_left(double width, double gap = 0) {
    const Rect slice{x, y, width, h};
    x += width + gap;
    w -= width + gap;
    return slice;
  }

  Rect cut_bottom(double height, double gap = 0) {
    h -= height + gap;
    return {x, get_bottom() + gap, w, height};
  }

  Rect cut_right(double width, double gap = 0) {
    w -= width + gap;
    return {get_right() + gap, y, width, h};
  }
};

// The size of each of `count` equal pieces, with gaps between them.
inline double divide_length(double total, size_t count, double gap) {
  return (total + gap) / static_cast<double>(count) - gap;
}

inline Point interpolate_point(Point from, Point to, double fraction) {
  return {std::lerp(from.x, to.x, fraction), std::lerp(from.y, to.y, fraction)};
}

}  // namespace race2048::ui
