// Executes host commands on players and results.
#pragma once

#include "server/store/task.h"

namespace race2048::server {

struct HostCommandReply {
  pb::HostReport report;
  StoreChanges changes;
};

// The caller has verified the command's token.
QueryResult<HostCommandReply> execute_host_command(const QueryContext& context,
                                                   const pb::HostCommand& command);

}  // namespace race2048::server
