#include "client/ui/platform/window.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "shared/os/desktop.h"

namespace race2048::ui {
namespace {

// X11 does not scale windows, so on a dense display the first one is made larger.
SDL_Point get_initial_size() {
  SDL_Rect usable{0, 0, 1280, 720};
  SDL_GetDisplayUsableBounds(0, &usable);
  const int scale = usable.w >= 2880 && usable.h >= 1600 ? 2 : 1;
  return {std::min(usable.w, 1280 * scale), std::min(usable.h, 720 * scale)};
}

Window create(uint32_t renderer_flags) {
  const SDL_Point size = get_initial_size();
  Window window;
  window.handle.reset(SDL_CreateWindow(
      "Race 2048", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, size.x, size.y,
      SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN));
  if (!window.handle) return window;
  window.renderer.reset(SDL_CreateRenderer(window.handle.get(), -1, renderer_flags));
  SDL_RendererInfo info{};
  if (window.renderer) SDL_GetRendererInfo(window.renderer.get(), &info);
  window.accelerated = (info.flags & SDL_RENDERER_ACCELERATED) != 0;
  return window;
}

// A machine can have a GPU that this display does not use, as over VNC.
bool is_opengl_emulated() {
  constexpr unsigned kGlRenderer = 0x1F01;
  if (SDL_GL_GetCurrentContext() == nullptr) return false;
  const auto describe =
      reinterpret_cast<const char* (*)(unsigned)>(SDL_GL_GetProcAddress("glGetString"));
  const char* name = describe != nullptr ? describe(kGlRenderer) : nullptr;
  constexpr std::array kEmulators{"llvmpipe", "softpipe", "Software Rasterizer", "SwiftShader"};
  return name != nullptr && std::ranges::any_of(kEmulators, [&](const char* emulator) {
           return std::string_view(name).contains(emulator);
         });
}

Window create_best() {
  const bool chosen = SDL_GetHint(SDL_HINT_RENDER_DRIVER) != nullptr;
  if (chosen || has_graphics_device()) {
    Window window = create(SDL_RENDERER_ACCELERATED | SDL_RENDERER_PRESENTVSYNC);
    if (window.accelerated && (chosen || !is_opengl_emulated())) return window;
  }
  // Otherwise SDL would show even software frames through OpenGL. Wayland has no other way.
  if (std::string_view(SDL_GetCurrentVideoDriver()) != "wayland") {
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
  }
  return create(SDL_RENDERER_SOFTWARE);
}

}  // namespace

Result<Window> open_window() {
  Window window = create_best();
  if (!window.renderer) return Failure{SDL_GetError()};
  SDL_SetWindowMinimumSize(window.handle.get(), 480, 480);
  return window;
}

}  // namespace race2048::ui
