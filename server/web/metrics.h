// The server's metrics in Prometheus text format.
#pragma once

#include <string>

#include "server/hub/hub.h"

namespace race2048::server {

std::string format_metrics(const Hub& hub);

}  // namespace race2048::server
