// Measures and renders text in any script. SDL_ttf has no fallback, so each run of characters is
// given to a system font that has them.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "shared/base/result.h"

struct SDL_Surface;

namespace race2048::ui {

struct Font {
  int pixels = 0;
  bool bold = false;

  // Every line of this size has the same box, whichever fonts draw it.
  int get_line_height() const { return pixels * 8 / 5; }
  int get_baseline() const { return pixels * 23 / 20; }

  bool operator==(const Font&) const = default;
};

class Fonts {
 public:
  static Result<std::unique_ptr<Fonts>> open();
  virtual ~Fonts() = default;

  virtual int measure_text(std::string_view text, Font font) = 0;
  // Renders in white into a transparent `target`, sized by measure_text() and get_line_height().
  virtual void render_text(std::string_view text, Font font, SDL_Surface& target) = 0;
};

}  // namespace race2048::ui
