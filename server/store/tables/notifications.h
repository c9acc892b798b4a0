// How servers that share a database notify each other of changes.
#pragma once

#include "server/store/records.h"

namespace race2048::server {

class Database;

// Call within the transaction that makes the changes.
void publish_changes(Database& database, const StoreChanges& changes);

// What other servers have published since the last call.
StoreChanges receive_changes(Database& database);

}  // namespace race2048::server
