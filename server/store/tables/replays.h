// Finished races as replay files and as ghost games.
#pragma once

#include "server/store/task.h"

namespace race2048::server {

QueryResult<pb::ReplayPiece> read_replay_chunk(const QueryContext& context,
                                               const pb::GetReplay& request);
QueryResult<PreparedGame> prepare_ghost(const QueryContext& context, const pb::PlayGhost& request);

}  // namespace race2048::server
