// Recovers a server's state from its database and its spool file together.
#pragma once

#include "server/store/spool/spool.h"
#include "server/store/store.h"

namespace race2048::server {

struct RecoveredState {
  std::vector<SavedRoom> rooms;  // With `unsaved_batch` applied.
  // The spooled batch if the database still cannot be written, and otherwise an empty one. It must
  // be the next batch that is written.
  std::shared_ptr<const RaceBatch> unsaved_batch;
};

Result<RecoveredState> recover_state(Store& store, Spool& spool);

}  // namespace race2048::server
