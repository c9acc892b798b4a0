#include "shared/base/version.h"

namespace race2048 {

std::string get_release_version() { return RACE2048_VERSION; }

}  // namespace race2048
