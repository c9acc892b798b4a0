// Which database the dedicated server uses: race2048.db, or the PostgreSQL one that it is given.
#pragma once

#include "server/program/settings.h"

namespace race2048::server {

Result<std::unique_ptr<Database>> open_database(const ServerSettings& settings);

// Whether the data directory has a server-id file.
bool has_used_postgres(const ServerSettings& settings);

// With --database, writes the server-id file again if it has been deleted.
Status restore_server_id(const ServerSettings& settings, const std::string& id);

// Fails if has_used_postgres() is true and --database is missing.
Status check_database_is_configured(const ServerSettings& settings);

// Requires that no server is running. Prints a summary.
Status run_sqlite_import(const ServerSettings& settings);

}  // namespace race2048::server
