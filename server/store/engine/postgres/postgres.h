// The PostgreSQL driver: one database for any number of servers.
#pragma once

#include "server/store/engine/database.h"
#include "server/store/engine/postgres/url.h"
#include "shared/base/result.h"

namespace race2048::server {

// How long a statement may take, before the connection counts as lost.
inline constexpr Millis kStatementTimeout{10000};
inline constexpr Millis kBulkStatementTimeout{3600000};

// Creates or migrates the tables. Fails if another server is using `server_id`.
Result<std::unique_ptr<Database>> open_postgres(const PostgresUrl& url,
                                                const std::string& server_id,
                                                Millis timeout = kStatementTimeout);

}  // namespace race2048::server
