// Suspended solo games.
#pragma once

#include "server/store/task.h"

namespace race2048::server {

void record_solo_opened(Database& database, int64_t race, const RaceSetup& setup);
void record_solo_finished(Database& database, int64_t race);

struct SoloRequest {
  PlayerId player{};
  std::optional<RaceOptions> options;  // Empty for the game that was played last.
};

QueryResult<PreparedGame> prepare_solo(const QueryContext& context, const SoloRequest& request);
// Empty if the key's player has no unfinished game.
QueryResult<std::optional<pb::SoloGame>> read_solo_summary(const QueryContext& context,
                                                           const pb::PeekSolo& request);

}  // namespace race2048::server
