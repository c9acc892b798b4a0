#include "client/ui/render/canvas.h"

#include "shared/wire/text.h"

namespace race2048::ui {
namespace {

constexpr double kLineSpacing = 1.4;
constexpr std::string_view kEllipsis = "…";

bool is_tall(int width, int height) { return height * 5 > width * 6; }

}  // namespace

double compute_layout_scale(int width_pixels, int height_pixels) {
  if (is_tall(width_pixels, height_pixels)) {
    return std::max(std::min(width_pixels / 720.0, height_pixels / 1000.0), 0.01);
  }
  const double preferred_scale = std::min(width_pixels / 1280.0, height_pixels / 720.0);
  const double compact_scale = std::min(width_pixels / 960.0, height_pixels / 620.0);
  return std::max({preferred_scale, std::min(compact_scale, 1.0), 0.01});
}

Canvas::Canvas(Fonts& fonts, const Theme& theme, int width_pixels, int height_pixels)
    : fonts_(fonts),
      theme_(theme),
      scale_(compute_layout_scale(width_pixels, height_pixels)),
      display_list_{width_pixels, height_pixels, {}} {
  set_clip(std::nullopt);
  fill_rect(get_bounds(), theme.page);
}

void Canvas::fill_rect(const Rect& area, Colour colour, double radius) {
  add_shape(area, colour, radius, 0);
}

bool Canvas::is_portrait() const { return is_tall(display_list_.width, display_list_.height); }

void Canvas::draw_surface(const Rect& area, Colour colour, double radius) {
  fill_rect(area, colour, radius);
  if (theme_.edge.a > 0) draw_outline(area, theme_.edge, radius, 1);
}

void Canvas::draw_outline(const Rect& area, Colour colour, double radius, double thickness) {
  add_shape(area, colour, radius, std::max(1, to_pixels(thickness)));
}

void Canvas::draw_disc(Point centre, double diameter, Colour colour) {
  const int radius = to_pixels(diameter / 2);
  add_command(
      {.box = {to_pixels(centre.x) - radius, to_pixels(centre.y) - radius, 2 * radius, 2 * radius},
       .colour = colour,
       .radius = radius});
}

void Canvas::draw_polyline(std::span<const Point> points, Colour colour, double thickness) {
  if (points.size() < 2) return;
  const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax(points, {}, &Point::y);
  DrawCommand command{
      .box = to_pixels(
          Rect{left.x, top.y, right.x - left.x, bottom.y - top.y}.inset_by(-thickness - 1)),
      .colour = colour,
      .stroke = std::max(1, to_pixels(thickness))};
  for (const Point point : points)
    command.path.emplace_back(point.x * scale_ - command.box.x, point.y * scale_ - command.box.y);
  add_command(std::move(command));
}

void Canvas::draw_tilted_square(Point centre, double extent, Colour colour, int degrees) {
  const int side = to_pixels(extent);
  add_command({.box = {to_pixels(centre.x) - side / 2, to_pixels(centre.y) - side / 2, side, side},
               .colour = colour,
               .radius = side / 11,
               .tilt_degrees = degrees});
}

double Canvas::measure_text(std::string_view text, const TextStyle& style) {
  return fonts_.measure_text(text, get_font(style)) / scale_;
}

double Canvas::draw_text(std::string_view text, const Rect& area, const TextStyle& style) {
  const Font font = get_font(style);
  const PixelRect pixel_area = to_pixels(area);
  std::string displayed_text(text);
  // A pixel of slack, since an area made from measure_text() can round down.
  if (fonts_.measure_text(displayed_text, font) > pixel_area.w + 1) {
    const std::u32string code_points = to_code_points(text);
    const size_t prefix_length =
        find_fitting_prefix_length(code_points, kEllipsis, pixel_area.w, font);
    displayed_text =
        prefix_length == 0 ? "" : to_utf8(code_points.substr(0, prefix_length)).append(kEllipsis);
  }
  const int width = fonts_.measure_text(displayed_text, font);
  const int extra_width = pixel_area.w - width;
  const int x = pixel_area.x + (style.align == Align::Left    ? 0
                                : style.align == Align::Right ? extra_width
                                                              : extra_width / 2);
  // Centres the capitals and digits, which are about 0.7 of the size.
  const int baseline = to_pixels(area.get_centre().y + style.size * 0.35);
  add_command({.box = {x, baseline - font.get_baseline(), width, font.get_line_height()},
               .colour = style.colour,
               .text = std::move(displayed_text),
               .font = font});
  return width / scale_;
}

void Canvas::draw_paragraph(std::string_view text, Rect area, const TextStyle& style) {
  for (const std::string& line : wrap_text(text, area.w, style)) {
    this->draw_text(line, area.cut_top(style.size * kLineSpacing), style);
  }
}

double Canvas::measure_paragraph_height(std::string_view text, double width,
                                        const TextStyle& style) {
  return static_cast<double>(wrap_text(text, width, style).size()) * style.size * kLineSpacing;
}

void Canvas::set_clip(const std::optional<Rect>& area) {
  const PixelRect full_area{0, 0, display_list_.width, display_list_.height};
  clip_ = area ? full_area.get_intersection(to_pixels(*area)) : full_area;
}

PixelRect Canvas::to_pixels(const Rect& area) const {
  // Sizes are rounded apart from positions, so that a moving shape keeps its size.
  return {to_pixels(area.x), to_pixels(area.y), to_pixels(area.w), to_pixels(area.h)};
}

Font Canvas::get_font(const TextStyle& style) const {
  return {std::max(1, to_pixels(style.size)), style.bold};
}

size_t Canvas::find_fitting_prefix_length(std::u32string_view text, std::string_view suffix,
                                          int pixels, Font font) {
  size_t fits = 0;
  for (size_t too_long = text.size() + 1; too_long - fits > 1;) {
    const size_t middle = (fits + too_long) / 2;
    const bool fit =
        fonts_.measure_text(to_utf8(text.substr(0, middle)).append(suffix), font) <= pixels;
    (fit ? fits : too_long) = middle;
  }
  return fits;
}

std::vector<std::string> Canvas::wrap_text(std::string_view text, double width,
                                           const TextStyle& style) {
  const std::u32string code_points = to_code_points(text);
  std::vector<std::string> lines;
  for (std::u32string_view rest = code_points; !rest.empty();) {
    size_t length = std::max<size_t>(
        1, find_fitting_prefix_length(rest, "", to_pixels(width), get_font(style)));
    const size_t space = rest.rfind(U' ', length);
    constexpr char32_t kFirstIdeographic = 0x3000;
    if (length < rest.size() && rest[length] < kFirstIdeographic && space != rest.npos &&
        space > 0) {
      length = space;
    }
    // Chinese and Japanese break anywhere, but never start a line with a closing mark.
    constexpr std::u32string_view kClosing = U"。，、：；！？）」ー";
    if (length > 1 && length < rest.size() && kClosing.contains(rest[length])) --length;
    length = std::min(length, rest.find(U'\n'));
    lines.push_back(to_utf8(rest.substr(0, length)));
    rest.remove_prefix(length);
    if (rest.starts_with(U' ') || rest.starts_with(U'\n')) rest.remove_prefix(1);
  }
  return lines;
}

void Canvas::add_shape(const Rect& area, Colour colour, double radius, int stroke) {
  const PixelRect box = to_pixels(area);
  add_command({.box = box,
               .colour = colour,
               .radius = std::min({to_pixels(radius), box.w / 2, box.h / 2}),
               .stroke = stroke});
}

void Canvas::add_command(DrawCommand command) {
  command.visible = command.box.get_intersection(clip_);
  if (!command.visible.is_empty() && command.colour.a > 0)
    display_list_.commands.push_back(std::move(command));
}

}  // namespace race2048::ui
