// Admin subcommands. If a server holds the data lock they are sent to it, so that they take effect
// immediately.
#pragma once

#include <functional>

#include "proto/host.pb.h"
#include "server/program/settings.h"

namespace race2048::server {

Result<pb::HostReport> run_host_command(const ServerSettings& settings,
                                        const pb::HostCommand& command);

// Succeeds if the server that holds the data lock responds and can write to its database.
Status check_health(const ServerSettings& settings);

using HostCommandRunner = std::function<Result<pb::HostReport>(const pb::HostCommand&)>;

// Requests every page of HostReport.banned, and returns them in one report.
Result<pb::HostReport> read_full_report(const HostCommandRunner& run_command);

}  // namespace race2048::server
