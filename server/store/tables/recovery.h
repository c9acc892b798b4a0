// Recovers the rooms and races that were active at the last shutdown or crash.
#pragma once

#include "server/store/task.h"

namespace race2048::server {

class Rows;

// Moves each interrupted race's journal events into its row in `races`, and lists the solo games
// among them.
StoreChanges recover_journal(Database& database);
// Does so once. A query that reads or writes an unfinished race calls this first. It is not part of
// opening the database, so that a full disk or a lock cannot keep the server from running.
void ensure_journal_recovered(const QueryContext& context);

// `row` has the columns uid, header and log. Logs a warning and returns nullopt if it is corrupt.
std::optional<SavedRace> read_saved_race(const Rows& row);

// Includes the journal's events. Read-only.
std::vector<SavedRoom> read_saved_rooms(Database& database);

}  // namespace race2048::server
