#include "shared/os/desktop.h"

#include <dlfcn.h>
#include <unistd.h>

#include <algorithm>
#include <array>

namespace race2048 {

namespace {

// NOLINTNEXTLINE(modernize-avoid-variadic-functions): ALSA dictates the signature.
void ignore_alsa_error(const char* /*file*/, int /*line*/, const char* /*function*/, int /*error*/,
                       const char* /*format*/, ...) {}

}  // namespace

bool has_graphics_device() {
  constexpr std::array kDevices{"/dev/dri/renderD128", "/dev/dri/renderD129", "/dev/nvidia0",
                                "/dev/dxg"};
  return std::ranges::any_of(kDevices,
                             [](const char* path) { return access(path, R_OK | W_OK) == 0; });
}

void suppress_alsa_errors() {
  using Handler = void (*)(const char*, int, const char*, int, const char*, ...);
  const auto set_error_handler =
      reinterpret_cast<int (*)(Handler)>(dlsym(RTLD_DEFAULT, "snd_lib_error_set_handler"));

  if (set_error_handler != nullptr) set_error_handler(ignore_alsa_error);
}

}  // namespace race2048
