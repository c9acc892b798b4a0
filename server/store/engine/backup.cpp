#include "server/store/engine/backup.h"

#include <format>

#include "server/store/engine/database_copy.h"
#include "server/store/engine/integrity_check.h"
#include "server/store/engine/schema.h"
#include "server/store/engine/sql.h"
#include "server/store/engine/sqlite.h"
#include "server/store/engine/sqlite_files.h"
#include "server/store/spool/spool.h"

namespace race2048::server {
namespace {

namespace fs = std::filesystem;

// Atomic: `to` is created only once the copy is complete and verified.
Status copy_database(const fs::path& from, const fs::path& to, IfExists if_exists) {
  const auto make_failure = [&](std::string_view reason) {
    return Failure{std::format("Cannot copy {} to {}: {}.", from.string(), to.string(), reason)};
  };
  if (!fs::is_regular_file(from)) return make_failure("there is no such file");
  try {
    // Only a writable connection deletes the write-ahead log when it closes. That is right for a
    // log that it has created, but a crash's log must stay as the sign of an unclean stop.
    const auto source =
        attach_sqlite(from, has_wal_file(from) ? OpenMode::ReadOnly : OpenMode::ReadWrite);
    if (get_supported_schema_version(*source) == 0) return make_failure("it is empty");
    if (is_corrupt(*source)) return make_failure("it is damaged");
    write_database_copy(*source, to, if_exists);
    return {};
  } catch (const std::runtime_error& error) {
    return make_failure(error.what());
  }
}

Status prepare_restored_database(const fs::path& path) {
  const auto database = open_sqlite(path, MigrationBackup::Skip);
  if (!database) return Failure{database.error()};
  // The rooms in a backup are stale.
  execute_sql(**database, "DELETE FROM rooms");
  // Only the main file is renamed, so a failed checkpoint must throw.
  execute_sql(**database, "PRAGMA wal_checkpoint(TRUNCATE)");
  return {};
}

}  // namespace

Status back_up_database(const fs::path& database, const fs::path& backup_path) {
  if (fs::exists(backup_path))
    return Failure{std::format("{} exists already. Name a new file.", backup_path.string())};
  return copy_database(database, backup_path, IfExists::Keep);
}

Result<fs::path> restore_database(const fs::path& backup_path, const fs::path& database) {
  const fs::path restored_path = database.string() + ".restored";
  SqliteFiles(restored_path).remove_wal();  // Of an interrupted restore.
  const Status prepared =
      copy_database(backup_path, restored_path, IfExists::Replace).and_then([&] {
        return prepare_restored_database(restored_path);
      });
  if (!prepared) return Failure{prepared.error()};

  fs::path replaced_directory;
  for (int number = 1; fs::exists(database) && replaced_directory.empty(); ++number) {
    const fs::path directory = database.parent_path() / std::format("replaced-{}", number);
    if (fs::create_directory(directory)) replaced_directory = directory;
  }
  for (const char* suffix : {"-shm", "-wal", ""}) {
    const fs::path file = database.string() + suffix;
    if (!fs::exists(file)) continue;
    replaced_directory.empty() ? static_cast<void>(fs::remove(file))
                               : fs::rename(file, replaced_directory / file.filename());
  }
  if (!replaced_directory.empty()) {
    // Spooled writes refer to the replaced database's players and races.
    const fs::path spool_path = database.parent_path() / kSpoolFile;
    if (has_spooled_batch(spool_path)) fs::rename(spool_path, replaced_directory / kSpoolFile);
    if (const Status synced = sync_parent_directory(replaced_directory / database.filename());
        !synced)
      return Failure{synced.error()};
  }
  return commit_file(restored_path, database, IfExists::Replace).transform([&](bool) {
    return replaced_directory;
  });
}

}  // namespace race2048::server
