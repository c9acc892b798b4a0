// The store's background work, which runs in short slices between other tasks.
#pragma once

#include "server/store/task.h"

namespace race2048::server {

// Runs one slice of whatever is pending: recovering the journal, recomputing derived data for about
// `slice_duration`, or refreshing name skeletons. Clears SessionState::has_background_work once
// nothing is. It writes only if something is pending.
QueryResult<StoreChanges> run_background_slice(const QueryContext& context,
                                               const Millis& slice_duration);

}  // namespace race2048::server
