#include "server/store/engine/schema.h"

#include <format>

#include "server/store/engine/migrations.h"
#include "server/store/engine/sql.h"

namespace race2048::server {

size_t get_supported_schema_version(Database& database) {
  const size_t schema_version = database.get_schema_version();
  if (schema_version <= kMigrations.size()) return schema_version;
  throw std::runtime_error(
      std::format("a newer Race 2048 wrote it (format {}; this one reads up to {})", schema_version,
                  kMigrations.size()));
}

void migrate_to_latest(Database& database) {
  while (get_supported_schema_version(database) < kMigrations.size()) {
    Transaction transaction(database, Access::Write);
    // Another server may have run this migration already.
    if (const size_t schema_version = database.get_schema_version();
        schema_version < kMigrations.size())
      database.apply_migration(kMigrations[schema_version], schema_version + 1);
    transaction.commit();
  }
}

Failure make_database_failure(std::string_view database, std::string_view reason) {
  return Failure{std::format("Cannot use the database {}: {}.", database, reason)};
}

void throw_error(const Error& error) {
  throw std::runtime_error(error.message.substr(0, error.message.find_last_not_of('.') + 1));
}

int64_t increment_tick(Database& database) {
  return query_integer(database, "UPDATE server SET tick = tick + 1 RETURNING tick");
}

}  // namespace race2048::server
