// Runs the dedicated server until a signal stops it.
#pragma once

#include "server/program/settings.h"

namespace race2048::server {

Status run_server(const ServerSettings& settings);

}  // namespace race2048::server
