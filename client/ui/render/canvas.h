// The drawing API for scenes. Records draw commands from layout units; Painter rasterizes them.
#pragma once

#include <optional>
#include <string_view>

#include "client/ui/render/display_list.h"
#include "client/ui/render/geometry.h"
#include "client/ui/render/theme.h"
#include "shared/base/time.h"

namespace race2048::ui {

enum class Align : uint8_t { Left, Centre, Right };

struct TextStyle {
  double size = 18;
  bool bold = false;
  Colour colour;
  Align align = Align::Left;

  TextStyle with_alignment(Align alignment) const { return {size, bold, colour, alignment}; }
};

// Pixels per layout unit. The layout is then at least 960 by 620 units, and 1280 by 720 if the
// window has the room; or, in a tall window, at least 720 by 1000.
double compute_layout_scale(int width_pixels, int height_pixels);

class Canvas {
 public:
  Canvas(Fonts& fonts, const Theme& theme, int width_pixels, int height_pixels);

  const Theme& get_theme() const { return theme_; }
  Rect get_bounds() const {
    return {0, 0, display_list_.width / scale_, display_list_.height / scale_};
  }

  bool is_portrait() const;
  // Rounded down.
  double floor_to_pixels(double units) const { return std::floor(units * scale_) / scale_; }

  void fill_rect(const Rect& area, Colour colour, double radius = 0);
  // A fill, with the theme's edge around it.
  void draw_surface(const Rect& area, Colour colour, double radius);
  void draw_outline(const Rect& area, Colour colour, double radius, double thickness);
  void draw_disc(Point centre, double diameter, Colour colour);
  void draw_polyline(std::span<const Point> points, Colour colour, double thickness);
  void draw_tilted_square(Point centre, double extent, Colour colour, int degrees);

  double measure_text(std::string_view text, const TextStyle& style);
  // One line, centred vertically and elided to fit. Returns its width.
  double draw_text(std::string_view text, const Rect& area, const TextStyle& style);
  // Wrapped, from the top of `area`.
  void draw_paragraph(std::string_view text, Rect area, const TextStyle& style);
  double measure_paragraph_height(std::string_view text, double width, const TextStyle& style);

  // nullopt clears the clip rectangle.
  void set_clip(const std::optional<Rect>& area);

  // Without a redraw request, the shell sleeps until input or a network update arrives.
  void request_redraw(Millis max_delay) {
    redraw_delay_ = std::min(max_delay, redraw_delay_.value_or(max_delay));
  }
  void enable_text_input(const Rect& caret) { caret_ = caret; }

  const DisplayList& get_display_list() const { return display_list_; }
  std::optional<Millis> get_redraw_request() const { return redraw_delay_; }
  const std::optional<Rect>& get_caret() const { return caret_; }

 private:
  int to_pixels(double units) const { return static_cast<int>(std::lround(units * scale_)); }
  PixelRect to_pixels(const Rect& area) const;
  Font get_font(const TextStyle& style) const;
  size_t find_fitting_prefix_length(std::u32string_view text, std::string_view suffix, int pixels,
                                    Font font);
  std::vector<std::string> wrap_text(std::string_view text, double width, const TextStyle& style);
  void add_shape(const Rect& area, Colour colour, double radius, int stroke);
  void add_command(DrawCommand command);

  Fonts& fonts_;
  const Theme& theme_;
  double scale_;
  DisplayList display_list_;
  PixelRect clip_;
  std::optional<Millis> redraw_delay_;
  std::optional<Rect> caret_;
};

}  // namespace race2048::ui
