#include "server/store/engine/database_copy.h"

#include <format>

#include "server/store/engine/integrity_check.h"
#include "server/store/engine/schema.h"
#include "server/store/engine/sql.h"
#include "server/store/engine/sqlite.h"
#include "shared/os/process.h"

namespace race2048::server {

void write_database_copy(Database& sqlite, const std::filesystem::path& target,
                         IfExists if_exists) {
  const std::filesystem::path partial_path =
      std::format("{}.{}-partial", std::filesystem::absolute(target).string(), get_process_id());
  std::error_code ignored_error;
  std::filesystem::remove(partial_path, ignored_error);
  try {
    if (const Status created = ensure_private_file(partial_path); !created)
      throw_error(created.error());
    execute_sql(sqlite, "VACUUM INTO ?", partial_path.string());
    if (is_corrupt(*attach_sqlite(partial_path))) throw std::runtime_error("the copy is damaged");
    const Result<bool> is_committed = commit_file(partial_path, target, if_exists);
    if (!is_committed) throw_error(is_committed.error());
    if (!*is_committed) throw std::runtime_error(target.string() + " exists already");
  } catch (const std::runtime_error&) {
    std::filesystem::remove(partial_path, ignored_error);
    throw;
  }
}

void write_migration_backup(Database& sqlite, const std::filesystem::path& file, size_t format) {
  const std::filesystem::path target =
      file.parent_path() / std::format("{}-format-{}.db", file.stem().string(), format);
  try {
    write_database_copy(sqlite, target, IfExists::Replace);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(std::format("it needs a migration, and its copy to {} failed: {}",
                                         target.string(), error.what()));
  }
}

}  // namespace race2048::server
