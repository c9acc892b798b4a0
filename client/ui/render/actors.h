// An actor is an animated sprite: it has a motion, an effect and a lifetime.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "client/ui/render/canvas.h"

namespace race2048::ui {

struct TileSprite {
  Cell cell = kEmpty;
  double side = 1;
};

// A particle in the colour of a tile.
struct ParticleSprite {
  Cell cell = kEmpty;
  double side = 1;
};

struct LabelSprite {
  std::string text;
  double size = 1;
};

// Eases from `from` to `to`, and stops there unless `gravity` is nonzero.
struct Motion {
  Point from;
  Point to = from;
  Seconds duration{};
  double gravity = 0;  // In units per second squared.
};

enum class Effect : uint8_t { None, Appear, Pop, FadeOut };

// In stage units, which are independent of the window size.
struct Actor {
  std::variant<TileSprite, ParticleSprite, LabelSprite> sprite;
  Motion motion;
  Effect effect = Effect::None;
  Seconds age{};  // Negative during the start delay.
  Seconds lifetime = Seconds::max();
};

class Stage {
 public:
  void add(const Actor& actor) { actors_.push_back(actor); }
  void clear() { actors_.clear(); }
  void update(Seconds step);
  // Draws in insertion order. Requests another frame while any actor is animating.
  void draw(Canvas& canvas, Point origin, double unit) const;

 private:
  std::vector<Actor> actors_;
};

// Adds a ring of particles that expands from a tile whose side length is `side`.
void add_burst(Stage& stage, Point centre, Cell cell, Seconds delay, double side = 1);
// Adds particles launched upward from the origin, over about 2 by 2 units.
void add_confetti(Stage& stage);

void draw_tile(Canvas& canvas, Cell cell, const Rect& area);
double get_tile_radius(const Rect& area);

}  // namespace race2048::ui
