#include "client/ui/render/actors.h"

#include <numbers>

#include "shared/base/overloaded.h"

namespace race2048::ui {
namespace {

constexpr Seconds kEffectDuration{0.12};
constexpr double kMinLabelledTileWidth = 15;

double get_progress(Seconds age, Seconds duration) { return age >= duration ? 1 : age / duration; }
double ease_out(double fraction) { return 1 - (1 - fraction) * (1 - fraction); }

double get_actor_scale(const Actor& actor) {
  // Quantized to 8 steps, so that label textures are reused from the cache.
  const double fraction = std::round(get_progress(actor.age, kEffectDuration) * 8) / 8;
  if (actor.effect == Effect::Appear) return std::lerp(0.3, 1.0, ease_out(fraction));
  if (actor.effect == Effect::Pop) return 1 + 0.16 * std::sin(fraction * std::numbers::pi);
  return 1;
}

Point get_actor_position(const Actor& actor) {
  const Motion& motion = actor.motion;
  Point position =
      interpolate_point(motion.from, motion.to, ease_out(get_progress(actor.age, motion.duration)));
  if (motion.gravity != 0) position.y += motion.gravity * actor.age.count() * actor.age.count() / 2;
  return position;
}

bool is_moving(const Actor& actor) {
  const Seconds effect_time = actor.effect == Effect::None ? Seconds() : kEffectDuration;
  return actor.lifetime != Seconds::max() ||
         actor.age < std::max(actor.motion.duration, effect_time);
}

// Stones are rounder than tiles. A temporary stone has a bar that shows its remaining moves.
void draw_stone(Canvas& canvas, Cell cell, const Rect& area) {
  const TileColours colours = canvas.get_theme().stone;
  canvas.draw_surface(area, colours.background, area.w * 0.32);
  if (area.w < kMinLabelledTileWidth) return;
  const Colour pit = colours.background.blend_with(make_rgb(0), 0.25);
  canvas.draw_disc({area.x + area.w * 0.33, area.y + area.h * 0.33}, area.w * 0.22, pit);
  canvas.draw_disc({area.x + area.w * 0.68, area.y + area.h * 0.48}, area.w * 0.14, pit);
  if (cell == kStone)
    return canvas.draw_disc({area.x + area.w * 0.42, area.y + area.h * 0.7}, area.w * 0.17, pit);
  Rect bar{area.x + area.w * 0.2, area.y + area.h * 0.7, area.w * 0.6, area.h * 0.09};
  canvas.fill_rect(bar, pit, bar.h / 2);
  canvas.fill_rect(bar.cut_left(bar.w * std::min(1.0, (cell - kStone) / double{kStoneLifetime})),
                   colours.foreground, bar.h / 2);
}

// A low-discrepancy sequence over [0, 1).
double sample_quasi_random(int index, double irrational) {
  return std::fmod(index * irrational, 1.0);
}

}  // namespace

void Stage::update(Seconds step) {
  for (Actor& actor : actors_) actor.age += step;
  std::erase_if(actors_, [](const Actor& actor) { return actor.age >= actor.lifetime; });
}

void Stage::draw(Canvas& canvas, Point origin, double unit) const {
  for (const Actor& actor : actors_) {
    if (is_moving(actor)) canvas.request_redraw({});
    if (actor.age < Seconds()) continue;
    const Point position = get_actor_position(actor);
    const Point centre{origin.x + position.x * unit, origin.y + position.y * unit};
    const double scale = unit * get_actor_scale(actor);
    const double fade_progress =
        actor.effect == Effect::FadeOut ? get_progress(actor.age, actor.lifetime) : 0;
    const double opacity = 1 - fade_progress * fade_progress * fade_progress;

    const auto visit_tile = [&](const TileSprite& sprite) {
      // A tile that is too small for its digits does not flash them as it pops.
      const double side =
          sprite.side *
          (sprite.side * unit < kMinLabelledTileWidth ? std::min(scale, unit) : scale);
      draw_tile(canvas, sprite.cell, Rect::from_centre(centre, side, side));
    };
    const auto visit_particle = [&](const ParticleSprite& sprite) {
      const double side = sprite.side * scale * opacity;
      canvas.fill_rect(Rect::from_centre(centre, side, side),
                       canvas.get_theme().get_tile_colours(sprite.cell).background, side / 4);
    };
    const auto visit_label = [&](const LabelSprite& sprite) {
      const TextStyle style{sprite.size * scale, true,
                            canvas.get_theme().accent.with_opacity(opacity)};
      const double width = canvas.measure_text(sprite.text, style);
      canvas.draw_text(sprite.text, {centre.x - width, centre.y, width, 0}, style);
    };
    std::visit(Overloaded{visit_tile, visit_particle, visit_label}, actor.sprite);
  }
}

void add_burst(Stage& stage, Point centre, Cell cell, Seconds delay, double side) {
  constexpr int kParticleCount = 14;
  constexpr Seconds kLifetime{0.45};
  for (int index = 0; index < kParticleCount; ++index) {
    const double angle = 2 * std::numbers::pi * index / kParticleCount;
    const auto get_point_at = [&](double distance) {
      return Point{centre.x + side * distance * std::cos(angle),
                   centre.y + side * distance * std::sin(angle)};
    };
    const double spread = sample_quasi_random(index, std::numbers::phi);
    stage.add({ParticleSprite{cell, side * (0.08 + 0.07 * spread)},
               {get_point_at(0.5), get_point_at(0.85 + 0.4 * spread), kLifetime},
               Effect::FadeOut,
               -delay,
               kLifetime});
  }
}

void add_confetti(Stage& stage) {
  constexpr int kParticleCount = 90;
  for (int index = 0; index < kParticleCount; ++index) {
    const double horizontal = 2 * sample_quasi_random(index, std::numbers::phi) - 1;
    const double vertical = sample_quasi_random(index, std::numbers::sqrt2);
    stage.add({ParticleSprite{static_cast<Cell>(3 + index % 11), 0.02 + 0.02 * vertical},
               {{0, 0}, {horizontal * 1.2, -0.3 - 0.8 * vertical}, Seconds(1.1), 0.9},
               Effect::FadeOut,
               Seconds(-0.3 * sample_quasi_random(index, std::numbers::sqrt3)),
               Seconds(1.8)});
  }
}

void draw_tile(Canvas& canvas, Cell cell, const Rect& area) {
  if (is_stone(cell)) return draw_stone(canvas, cell, area);
  const TileColours colours = canvas.get_theme().get_tile_colours(cell);
  canvas.draw_surface(area, colours.background, get_tile_radius(area));
  if (area.w < kMinLabelledTileWidth) return;

  const std::string digits = std::to_string(get_tile_value(cell));
  // A digit is under 0.62 of the size wide.
  const double size = area.w * std::min(0.48, 1.38 / static_cast<double>(digits.size()));
  const TextStyle style{size, true, colours.foreground, Align::Centre};
  canvas.draw_text(digits, area.inset_by(-area.w, 0), style);
}

double get_tile_radius(const Rect& area) { return std::max(2.0, area.w * 0.06); }

}  // namespace race2048::ui
