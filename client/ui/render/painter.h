// Rasterizes display lists with an SDL renderer.
#pragma once

#include <map>
#include <string>
#include <tuple>

#include "client/ui/platform/sdl.h"
#include "client/ui/render/display_list.h"

namespace race2048::ui {

// A rounded rectangle, in pixels. Only a square can be tilted.
struct Shape {
  int width = 0;
  int height = 0;
  int radius = 0;
  int stroke = 0;
  int tilt_degrees = 0;

  auto operator<=>(const Shape&) const = default;
};

class Painter {
 public:
  // `always_full_repaint` is for a renderer that does not keep its pixels between frames.
  Painter(SDL_Renderer& renderer, Fonts& fonts, bool always_full_repaint = false)
      : renderer_(&renderer), fonts_(fonts), always_full_repaint_(always_full_repaint) {}

  // Paints only what changed. False if nothing did.
  bool paint_frame(const DisplayList& display_list);
  // For when the renderer has lost its pixels or its textures.
  void reset();

 private:
  void paint_text(const DrawCommand& command);
  void paint_path(const DrawCommand& command);
  void paint_shape(const DrawCommand& command);
  void fill_rect(const PixelRect& area, Colour colour);
  void blit_texture(SDL_Texture* texture, const PixelRect& from, const PixelRect& to,
                    uint8_t opacity);
  SDL_Texture* get_shape_texture(const Shape& shape, Colour colour);
  Texture upload_texture(const Surface& mask, Colour colour);

  SDL_Renderer* renderer_;
  Fonts& fonts_;
  bool always_full_repaint_;
  DamageTracker damage_;
  // Cached per colour, since colour modulation during a blit is slow without a GPU.
  std::map<std::pair<Shape, int>, Texture> shapes_;
  std::map<std::tuple<int, int, bool, std::string>, Texture> texts_;
  std::map<std::tuple<int, int, decltype(DrawCommand::path)>, Texture> paths_;
};

}  // namespace race2048::ui
