// Copies everything from SQLite into PostgreSQL.
#pragma once

#include "server/store/engine/database.h"
#include "shared/base/result.h"

namespace race2048::server {

// In one transaction, into a database that has no players or games yet. The rooms and solo games go
// to the server that `postgres` was opened for.
Status import_sqlite(Database& sqlite, Database& postgres);

}  // namespace race2048::server
