// Layout assertions for a screen, in every theme and at small, large and portrait window sizes.
#pragma once

#include "tests/client/screens/headless_app.h"

namespace race2048::client {

// Asserts that no text is elided, clipped, overlapping or low in contrast. If RACE2048_GALLERY
// names a directory, also saves screenshots there, with `name` as the file name prefix.
void check_layout(HeadlessApp& app, const std::string& name);

}  // namespace race2048::client
