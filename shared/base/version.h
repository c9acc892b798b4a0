// The project's release version.
#pragma once

#include <string>

namespace race2048 {

std::string get_release_version();

}  // namespace race2048
