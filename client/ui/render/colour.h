// Colours.
#pragma once

#include <algorithm>
#include <cstdint>

namespace race2048::ui {

struct Colour {
  uint8_t r = 0;
  uint8_t g = 0;
  uint8_t b = 0;
  uint8_t a = 255;

  constexpr Colour with_opacity(double opacity) const {
    return {r, g, b, static_cast<uint8_t>(a * std::clamp(opacity, 0.0, 1.0))};
  }

  constexpr Colour blend_with(Colour other, double fraction) const {
    const auto mix = [&](uint8_t from, uint8_t to) {
      return static_cast<uint8_t>(from + (to - from) * fraction);
    };
    return {mix(r, other.r), mix(g, other.g), mix(b, other.b), mix(a, other.a)};
  }

  bool operator==(const Colour&) const = default;
};

constexpr Colour make_rgb(uint32_t hex) {
  return {static_cast<uint8_t>(hex >> 16), static_cast<uint8_t>(hex >> 8),
          static_cast<uint8_t>(hex)};
}

}  // namespace race2048::ui
