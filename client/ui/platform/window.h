// The window and its renderer: accelerated where there is a real GPU, and otherwise in software,
// which starts far sooner and takes far less memory than OpenGL emulated on the CPU.
#pragma once

#include "client/ui/platform/sdl.h"
#include "shared/base/result.h"

namespace race2048::ui {

struct Window {
  Owned<SDL_Window, SDL_DestroyWindow> handle;
  Owned<SDL_Renderer, SDL_DestroyRenderer> renderer;
  // A GPU's frames start out undefined, so each is painted whole.
  bool accelerated = false;
};

// SDL_RENDER_DRIVER overrides the choice of renderer.
Result<Window> open_window();

}  // namespace race2048::ui
