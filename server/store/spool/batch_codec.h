// Converts a RaceBatch to and from its form in the spool file.
#pragma once

#include "proto/spool.pb.h"
#include "server/store/records.h"

namespace race2048::server {

pb::RaceHeader encode_race_header(const RaceSetup& setup);

// Omits the fields of RaceSetup that belong to one run: `number`, `starts_at` and `move_rate`.
pb::SpooledBatch encode_batch(const RaceBatch& batch);
// Returns std::nullopt if a field is invalid.
std::optional<RaceBatch> decode_batch(const pb::SpooledBatch& message);

}  // namespace race2048::server
