#include "client/ui/render/painter.h"

#include <cmath>
#include <numbers>
#include <span>

namespace race2048::ui {
namespace {

constexpr size_t kMaxTextTextures = 512;
constexpr size_t kMaxShapeTextures = 2048;
constexpr size_t kMaxPathTextures = 16;  // Each is as large as its chart.
// Up to this side length, one blit costs less than four corners and three fills.
constexpr int kMaxSingleBlitSide = 72;

int pack_rgb(Colour colour) { return colour.r << 16 | colour.g << 8 | colour.b; }

SDL_Rect to_sdl_rect(const PixelRect& area) { return {area.x, area.y, area.w, area.h}; }

// Anti-aliased, from each pixel's distance to the edge.
Surface draw_mask(const Shape& shape) {
  const auto [width, height, radius, stroke, tilt_degrees] = shape;
  Surface surface = make_surface(width, height);
  if (!surface) return surface;
  const double angle = tilt_degrees * std::numbers::pi / 180;
  const double cos = std::cos(angle);
  const double sin = std::sin(angle);
  const double half = 0.5 / (std::abs(cos) + std::abs(sin));
  for (int row = 0; row < height; ++row) {
    auto* pixels = static_cast<uint32_t*>(surface->pixels) + row * surface->pitch / 4;
    for (int column = 0; column < width; ++column) {
      const double x = column + 0.5 - width / 2.0;
      const double y = row + 0.5 - height / 2.0;
      // Past the centre of the nearest corner's circle; negative inside it.
      const double offset_x = std::abs(x * cos + y * sin) - (width * half - radius);
      const double offset_y = std::abs(y * cos - x * sin) - (height * half - radius);
      const double depth =
          radius + 0.5 -
          (offset_x > 0 && offset_y > 0 ? std::sqrt(offset_x * offset_x + offset_y * offset_y)
                                        : std::max(offset_x, offset_y));
      double coverage = std::clamp(depth, 0.0, 1.0);
      if (stroke > 0) coverage -= std::clamp(depth - stroke, 0.0, 1.0);
      pixels[column] = static_cast<uint32_t>(coverage * 255) << 24 | 0xFFFFFF;
    }
  }
  return surface;
}

// Anti-aliased, from each pixel's distance to the nearest segment.
Surface draw_path_mask(const DrawCommand& command) {
  Surface surface = make_surface(command.box.w, command.box.h);
  const double half_width = command.stroke / 2.0 + 0.5;
  const auto span = [&](double a, double b, int size) {
    return std::pair(std::max(0, static_cast<int>(std::min(a, b) - half_width)),
                     std::min(size, static_cast<int>(std::max(a, b) + half_width) + 1));
  };
  for (size_t segment = 1; surface && segment < command.path.size(); ++segment) {
    const auto [x, y] = command.path[segment - 1];
    const double dx = command.path[segment].first - x;
    const double dy = command.path[segment].second - y;
    const auto [left, right] = span(x, x + dx, command.box.w);
    const auto [top, bottom] = span(y, y + dy, command.box.h);
    for (int row = top; row < bottom; ++row) {
      auto* pixels = static_cast<uint32_t*>(surface->pixels) + row * surface->pitch / 4;
      for (int column = left; column < right; ++column) {
        const double offset_x = column + 0.5 - x;
        const double offset_y = row + 0.5 - y;
        const double projection =
            std::clamp((offset_x * dx + offset_y * dy) / (dx * dx + dy * dy + 1e-9), 0.0, 1.0);
        const double coverage = std::clamp(
            half_width - std::hypot(offset_x - projection * dx, offset_y - projection * dy), 0.0,
            1.0);
        pixels[column] =
            std::max(pixels[column], static_cast<uint32_t>(coverage * 255) << 24 | 0xFFFFFF);
      }
    }
  }
  return surface;
}

}  // namespace

bool Painter::paint_frame(const DisplayList& display_list) {
  if (texts_.size() > kMaxTextTextures) texts_.clear();
  if (shapes_.size() > kMaxShapeTextures) shapes_.clear();
  if (paths_.size() > kMaxPathTextures) paths_.clear();
  std::vector<PixelRect> areas = damage_.compute_damage(display_list);
  if (always_full_repaint_ && !areas.empty())
    areas = {{0, 0, display_list.width, display_list.height}};
  for (const PixelRect& area : areas) {
    for (const DrawCommand& command : display_list.commands) {
      const PixelRect part = command.visible.get_intersection(area);
      if (part.is_empty()) continue;
      // SDL batches draws for as long as the clip stays the same.
      const SDL_Rect clip = to_sdl_rect(command.visible == command.box ? area : part);
      SDL_RenderSetClipRect(renderer_, &clip);
      if (!command.text.empty()) {
        paint_text(command);
      } else if (!command.path.empty()) {
        paint_path(command);
      } else {
        paint_shape(command);
      }
    }
  }
  return !areas.empty();
}

void Painter::reset() {
  damage_.invalidate_all();
  shapes_.clear();
  texts_.clear();
  paths_.clear();
}

void Painter::paint_path(const DrawCommand& command) {
  Texture& texture = paths_[{pack_rgb(command.colour), command.stroke, command.path}];
  if (!texture) texture = upload_texture(draw_path_mask(command), command.colour);
  blit_texture(texture.get(), {0, 0, command.box.w, command.box.h}, command.box, command.colour.a);
}

void Painter::paint_text(const DrawCommand& command) {
  Texture& texture =
      texts_[{pack_rgb(command.colour), command.font.pixels, command.font.bold, command.text}];
  if (!texture) {
    const Surface surface = make_surface(command.box.w, command.box.h);
    if (surface) fonts_.render_text(command.text, command.font, *surface);
    texture = upload_texture(surface, command.colour);
  }
  blit_texture(texture.get(), {0, 0, command.box.w, command.box.h}, command.box, command.colour.a);
}

void Painter::paint_shape(const DrawCommand& command) {
  const auto [x, y, w, h] = command.box;
  const int r = command.radius;
  if (command.tilt_degrees != 0 || std::max(w, h) <= kMaxSingleBlitSide) {
    return blit_texture(
        get_shape_texture({w, h, r, command.stroke, command.tilt_degrees}, command.colour),
        {0, 0, w, h}, command.box, command.colour.a);
  }
  // Only the corners need blending; the rest is plain fills.
  if (r > 0) {
    SDL_Texture* disc = get_shape_texture({2 * r, 2 * r, r, command.stroke}, command.colour);
    for (const int right : {0, 1}) {
      for (const int is_bottom : {0, 1}) {
        blit_texture(disc, {right * r, is_bottom * r, r, r},
                     {x + right * (w - r), y + is_bottom * (h - r), r, r}, command.colour.a);
      }
    }
  }
  const int edge = command.stroke > 0 ? command.stroke : r;
  fill_rect({x + r, y, w - 2 * r, edge}, command.colour);
  fill_rect({x + r, y + h - edge, w - 2 * r, edge}, command.colour);
  if (command.stroke == 0) return fill_rect({x, y + r, w, h - 2 * r}, command.colour);
  fill_rect({x, y + r, edge, h - 2 * r}, command.colour);
  fill_rect({x + w - edge, y + r, edge, h - 2 * r}, command.colour);
}

void Painter::fill_rect(const PixelRect& area, Colour colour) {
  if (area.is_empty()) return;
  const SDL_Rect rect = to_sdl_rect(area);
  SDL_SetRenderDrawBlendMode(renderer_, colour.a == 255 ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
  SDL_SetRenderDrawColor(renderer_, colour.r, colour.g, colour.b, colour.a);
  SDL_RenderFillRect(renderer_, &rect);
}

void Painter::blit_texture(SDL_Texture* texture, const PixelRect& from, const PixelRect& to,
                           uint8_t opacity) {
  const SDL_Rect source = to_sdl_rect(from);
  const SDL_Rect target = to_sdl_rect(to);
  SDL_SetTextureAlphaMod(texture, opacity);
  SDL_RenderCopy(renderer_, texture, &source, &target);
}

SDL_Texture* Painter::get_shape_texture(const Shape& shape, Colour colour) {
  Texture& texture = shapes_[{shape, pack_rgb(colour)}];
  if (!texture) texture = upload_texture(draw_mask(shape), colour);
  return texture.get();
}

Texture Painter::upload_texture(const Surface& mask, Colour colour) {
  if (!mask) return nullptr;
  const std::span pixels(static_cast<uint32_t*>(mask->pixels), mask->h * mask->pitch / 4);
  for (uint32_t& pixel : pixels) pixel = (pixel & 0xFF000000) | pack_rgb(colour);
  return Texture(SDL_CreateTextureFromSurface(renderer_, mask.get()));
}

}  // namespace race2048::ui
