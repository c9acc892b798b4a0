// Downloads a replay file from a server in chunks.
#pragma once

#include <functional>
#include <string>

#include "client/model/session.h"
#include "shared/base/result.h"

namespace race2048::client {

void download_replay(Session& session, const std::string& race_id,
                     const std::function<void(const Result<std::string>&)>& callback,
                     std::string downloaded = "");

}  // namespace race2048::client
