// Creates the screen for a route.
#pragma once

#include <memory>

#include "client/screens/common/screen.h"

namespace race2048::client {

std::unique_ptr<Screen> make_screen(const Route& route, const ScreenContext& context);

}  // namespace race2048::client
