#include "server/program/databases.h"

#include <format>
#include <print>

#include "server/data_lock.h"
#include "server/store/engine/postgres/postgres.h"
#include "server/store/engine/postgres/sqlite_import.h"
#include "server/store/engine/sql.h"
#include "server/store/engine/sqlite.h"
#include "shared/base/bytes.h"
#include "shared/base/format.h"
#include "shared/os/files.h"
#include "shared/os/log.h"
#include "shared/os/process.h"

namespace race2048::server {
namespace {

namespace fs = std::filesystem;

using ServerId = Bytes<16>;

fs::path get_sqlite_path(const ServerSettings& settings) {
  return settings.config.data_dir / kDatabaseFile;
}

// The only local state of a server whose data is in PostgreSQL.
fs::path get_server_id_path(const ServerSettings& settings) {
  return settings.config.data_dir / kServerIdFile;
}

Status write_server_id(const ServerSettings& settings, const std::string& id) {
  return write_atomically(get_server_id_path(settings), to_hex(id) + '\n', IfExists::Replace);
}

Result<std::string> read_server_id(const ServerSettings& settings) {
  const auto text = read_small_file(get_server_id_path(settings));
  if (!text) return Failure{text.error()};
  if (const auto id = to_bytes<ServerId>(from_hex(*text))) return to_string(*id);
  return Failure{std::format("{} is damaged. Deleting it gives up this server's paused games.",
                             get_server_id_path(settings).string())};
}

// The id is saved only after the database has accepted it.
Result<std::unique_ptr<Database>> open_with_new_server_id(const ServerSettings& settings,
                                                          const PostgresUrl& url) {
  ServerId id;
  fill_random_bytes(id);
  auto database = open_postgres(url, to_string(id));
  if (!database) return database;
  if (const Status written = write_server_id(settings, to_string(id)); !written)
    return Failure{written.error()};
  if (fs::exists(get_sqlite_path(settings))) {
    log_warning(std::format(
        "{} is not used with --database. To bring it along, stop this server before anybody signs "
        "in, and run the subcommand move.",
        get_sqlite_path(settings).string()));
  }
  return database;
}

}  // namespace

Result<std::unique_ptr<Database>> open_database(const ServerSettings& settings) {
  if (settings.database.empty()) return open_sqlite(get_sqlite_path(settings));
  const auto url = parse_postgres_url(settings.database);
  if (!url) return Failure{url.error()};
  if (!has_used_postgres(settings)) return open_with_new_server_id(settings, *url);
  const auto id = read_server_id(settings);
  if (!id) return Failure{id.error()};
  return open_postgres(*url, *id);
}

bool has_used_postgres(const ServerSettings& settings) {
  return fs::exists(get_server_id_path(settings));
}

Status restore_server_id(const ServerSettings& settings, const std::string& id) {
  std::error_code ignored_error;
  if (settings.database.empty() || fs::exists(get_server_id_path(settings), ignored_error))
    return {};
  return write_server_id(settings, id);
}

Status check_database_is_configured(const ServerSettings& settings) {
  if (!settings.database.empty() || !has_used_postgres(settings)) return {};
  return Failure{
      std::format("This server's data is in PostgreSQL, but --database is not given. To go back to "
                  "{} for good, "
                  "delete {}.",
                  kDatabaseFile, get_server_id_path(settings).string())};
}

Status run_sqlite_import(const ServerSettings& settings) {
  if (settings.database.empty()) return Failure{"move requires --database URL."};
  const auto url = parse_postgres_url(settings.database);
  if (!url) return Failure{url.error()};
  if (!fs::exists(get_sqlite_path(settings))) {
    return Failure{std::format("There is no {}. --data-dir says where it is.",
                               get_sqlite_path(settings).string())};
  }
  const auto lock = DataLock::acquire(settings.config.data_dir, kProgram);
  if (!lock) return Failure{lock.error().message + " Stop it first."};

  const auto sqlite = open_sqlite(get_sqlite_path(settings));
  if (!sqlite) return Failure{sqlite.error()};
  const std::string id = (*sqlite)->get_server_id();
  const auto postgres = open_postgres(*url, id, kBulkStatementTimeout);
  if (!postgres) return Failure{postgres.error()};
  if (Status imported = import_sqlite(**sqlite, **postgres); !imported) return imported;
  std::println("Moved {} and {} to {}.",
               format_count(query_integer(**postgres, "SELECT count(*) FROM players"), "player"),
               format_count(query_integer(**postgres, "SELECT count(*) FROM results"), "result"),
               url->name);
  std::println("From now on, start this server with the same --database. {} stays as it was.",
               get_sqlite_path(settings).string());
  return write_server_id(settings, id);
}

}  // namespace race2048::server
