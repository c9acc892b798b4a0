// Races and rooms on disk. While races run, all their new events share one journal row per batch,
// which costs a sequential write however many rooms there are. A race's own row gets its whole log
// at the end.
#pragma once

#include "server/store/task.h"

namespace race2048::server {

struct Blob;

struct RacesWritten {
  StoreChanges changes;
  std::map<RaceId, std::vector<pb::Record>> records;  // Of the races that ended.
};

QueryResult<RacesWritten> write_races(const QueryContext& context,
                                      const std::shared_ptr<const RaceBatch>& race_batch);

// A pb::EventLog.
Blob encode_log_blob(std::span<const Event> events, const ResumeState& resume_state);
void delete_obsolete_pages(Database& database);

}  // namespace race2048::server
