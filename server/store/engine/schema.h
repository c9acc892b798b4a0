// Schema versioning and migration.
#pragma once

#include "server/store/engine/database.h"
#include "shared/base/result.h"

namespace race2048::server {

// Returns the schema version, 0 for an empty database. Read-only. Throws if the database is
// another application's, or newer than this build.
size_t get_supported_schema_version(Database& database);

// Each migration is one transaction.
void migrate_to_latest(Database& database);

Failure make_database_failure(std::string_view database, std::string_view reason);
// Throws std::runtime_error with `error`'s message, without its full stop.
[[noreturn]] void throw_error(const Error& error);

// Returns a strictly increasing counter value. Requires Access::Write.
int64_t increment_tick(Database& database);

}  // namespace race2048::server
