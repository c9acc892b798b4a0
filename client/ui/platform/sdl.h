// Owning pointers for SDL's handles.
#pragma once

#include <SDL.h>

#include <memory>

namespace race2048::ui {

template <auto Destroy>
struct Deleter {
  template <class Handle>
  void operator()(Handle* handle) const {
    Destroy(handle);
  }
};

template <class Handle, auto Destroy>
using Owned = std::unique_ptr<Handle, Deleter<Destroy>>;

using Surface = Owned<SDL_Surface, SDL_FreeSurface>;
using Texture = Owned<SDL_Texture, SDL_DestroyTexture>;

inline Surface make_surface(int width, int height) {
  return Surface(SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_ARGB8888));
}

}  // namespace race2048::ui
