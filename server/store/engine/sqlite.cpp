#include "server/store/engine/sqlite.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <sqlite3.h>

#include <format>
#include <optional>
#include <unordered_map>
#include <utility>

#include "server/store/confusables.h"
#include "server/store/engine/database_copy.h"
#include "server/store/engine/integrity_check.h"
#include "server/store/engine/migrations.h"
#include "server/store/engine/schema.h"
#include "server/store/engine/sql.h"
#include "server/store/engine/sqlite_files.h"
#include "server/store/engine/sqlite_statement.h"
#include "shared/base/calendar.h"
#include "shared/os/log.h"

namespace race2048::server {
namespace {

constexpr int kApplicationId = 0x32303438;  // "2048"
// How long to wait for another program's lock. Short, so that a stopping server is not held up.
constexpr int kServerBusyTimeoutMs = 300;
constexpr int kToolBusyTimeoutMs = 10000;
constexpr int kAutoCheckpointPages = 1000;  // SQLite's default.
constexpr const char* kReplacedMessage =
    "its file has been replaced, so the server must be restarted";

bool is_large_file(const std::filesystem::path& file) {
  std::error_code error;
  return std::filesystem::file_size(file, error) >= kMinBackgroundCheckBytes && !error;
}

void compute_skeleton_in_sql(sqlite3_context* context, int /*count*/, sqlite3_value** values) {
  const std::string key =
      get_skeleton(reinterpret_cast<const char*>(sqlite3_value_text(values[0])));
  sqlite3_result_text(context, key.data(), static_cast<int>(key.size()), SQLITE_TRANSIENT);
}

class Sqlite final : public Database {
 public:
  Sqlite(std::filesystem::path file, int flags, int busy_timeout_ms)
      : file_(std::move(file)), flags_(flags), busy_timeout_ms_(busy_timeout_ms) {
    open_connection();
  }

  ~Sqlite() override {
    // With the write-ahead log left behind, the next start checks the file before it writes.
    if (has_found_damage()) set_keep_wal_on_close(true);
  }

  // Validates and migrates the database. Only for the process that holds the data lock.
  void initialize(bool is_after_unclean_stop, MigrationBackup backup) {
    // Closing would checkpoint a WAL left by a crash into a database that was rejected.
    set_keep_wal_on_close(is_after_unclean_stop);
    const bool must_check_now = is_after_unclean_stop || is_exclusive_ || !is_large_file(file_) ||
                                get_supported_schema_version(*this) < kMigrations.size();
    if (must_check_now && is_corrupt(*this)) throw std::runtime_error(kDamagedMessage);
    const size_t format = get_supported_schema_version(*this);
    // SQLite silently opens an unwritable file as read-only.
    if (sqlite3_db_readonly(connection_.getHandle(), "main") != 0)
      throw std::runtime_error("it is read-only");
    if (backup == MigrationBackup::Write && format > 0 && format < kMigrations.size())
      write_migration_backup(*this, file_, format);
    configure_writer();
    migrate_to_latest(*this);
    set_keep_wal_on_close(false);
    track_files();
    if (!must_check_now) start_background_check();
  }

  std::string get_name() const override { return file_.string(); }
  std::string get_server_id() override { return query_string(*this, "SELECT id FROM server"); }
  int64_t get_server_key() const override { return 0; }

  std::unique_ptr<Cursor> run_query(const std::string& sql,
                                    std::span<const Value> values) override {
    return std::make_unique<SqliteCursor>(prepare_and_bind(sql, values));
  }

  void execute_sql(const std::string& sql, std::span<const Value> values) override {
    SqliteCursor(prepare_and_bind(sql, values)).next_row();
  }

  // A read that turns into a write would not wait for the lock.
  void begin_transaction(Access access) override {
    if (access != Access::Read && has_found_damage()) throw std::runtime_error(kDamagedMessage);
    execute_sql(access == Access::Read ? "BEGIN" : "BEGIN IMMEDIATE", {});
  }
  void commit_transaction() override { execute_sql("COMMIT", {}); }
  void roll_back() noexcept override { connection_.tryExec("ROLLBACK"); }

  size_t get_schema_version() override {
    if (query_integer(*this, "SELECT count(*) FROM sqlite_schema") == 0) return 0;
    if (query_integer(*this, "PRAGMA application_id") != kApplicationId)
      throw std::runtime_error("it belongs to another program");
    return query_integer(*this, "PRAGMA user_version");
  }

  void apply_migration(const char* script, size_t new_format) override {
    connection_.exec(std::format("{}; PRAGMA application_id = {}; PRAGMA user_version = {}", script,
                                 kApplicationId, new_format));
  }

  WallTime get_database_time() override { return get_wall_time(); }
  LocalDate to_local_date(WallTime time) override { return race2048::to_local_date(time); }

  void repair_storage() override {
    if (is_replaced_) throw std::runtime_error(kReplacedMessage);
    if (must_reconnect_) return reconnect();
    if (!files_) return;
    const SqliteFiles::State state = files_->check_state(*this);
    if (state == SqliteFiles::State::Intact) {
      // A commit shows that the disk has space again.
      if (is_exclusive_ && has_wal_frames_ && checkpoint_fully()) reconnect();
      return;
    }
    if (state == SqliteFiles::State::Replaced || state == SqliteFiles::State::Overwritten) {
      // A replaced file may still exist under another name.
      if (state == SqliteFiles::State::Replaced) checkpoint_fully();
      set_keep_wal_on_close(true);
      files_->detach_wal();
      is_replaced_ = true;
      throw std::runtime_error(kReplacedMessage);
    }
    rewrite_deleted_files(state);
  }

  // Also checkpoints, so that a copy of the main file of an idle server is complete.
  void check_health() override {
    if (has_found_damage()) throw std::runtime_error(kDamagedMessage);
    if (has_wal_frames_) checkpoint_fully();
  }

  std::string get_failure_cause(const std::runtime_error& error) const override {
    if (is_replaced_) return kReplacedMessage;
    if (has_found_damage()) return "it is damaged";
    const auto* sqlite_error = dynamic_cast<const SQLite::Exception*>(&error);
    switch (sqlite_error != nullptr ? sqlite_error->getErrorCode() : SQLITE_ERROR) {
      case SQLITE_FULL:
        return "the disk is full";
      case SQLITE_BUSY:
        return "another program has locked it";
      case SQLITE_CORRUPT:
        return "it is damaged";
      default:
        return "";
    }
  }

 private:
  // The -shm file needs disk space. An exclusive connection keeps that index in memory instead.
  void open_connection() {
    connection_ = SQLite::Database(file_.string(), flags_, busy_timeout_ms_);
    is_exclusive_ = connection_.tryExec("PRAGMA schema_version") != SQLITE_OK &&
                    connection_.getExtendedErrorCode() == SQLITE_IOERR_SHMSIZE;
    if (!is_exclusive_) return;
    set_keep_wal_on_close(true);
    connection_ = SQLite::Database(file_.string(), flags_, busy_timeout_ms_);
    connection_.exec("PRAGMA locking_mode = EXCLUSIVE");
  }

  void configure_writer() {
    // Only FULL keeps a commit through a power cut in WAL mode.
    connection_.exec(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON");
    connection_.createFunction("look_key", 1, true, nullptr, compute_skeleton_in_sql);
    // Replaces the automatic checkpoint, so that `files_` learns of each write to the main file.
    sqlite3_wal_hook(
        connection_.getHandle(),
        [](void* context, sqlite3* /*handle*/, const char* /*schema*/, int page_count) {
          auto& self = *static_cast<Sqlite*>(context);
          self.has_wal_frames_ = true;
          if (page_count >= kAutoCheckpointPages) self.run_checkpoint(SQLITE_CHECKPOINT_PASSIVE);
          return SQLITE_OK;
        },
        this);
  }

  void track_files() {
    get_schema_version();  // The first read creates the -wal and -shm files.
    // SQLite has resolved symbolic links. An in-memory database has no path.
    const std::string path = sqlite3_db_filename(connection_.getHandle(), "main");
    if (path.empty()) return;
    files_ = std::make_unique<SqliteFiles>(path);
    has_wal_frames_ = true;
    checkpoint_fully();
  }

  // The open descriptors still reach the deleted data.
  void rewrite_deleted_files(SqliteFiles::State state) {
    if (has_found_damage()) throw std::runtime_error(kDamagedMessage);
    const bool is_checkpointed = checkpoint_fully();
    if (state == SqliteFiles::State::WalDeleted && !is_checkpointed) {
      throw std::runtime_error(
          std::format("its write-ahead log has been deleted, and the checkpoint failed: {}",
                      checkpoint_error_));
    }
    files_->remove_wal();
    if (state == SqliteFiles::State::Deleted)
      write_database_copy(*this, files_->get_path(), IfExists::Keep);
    log_warning(std::format("Files of the database {} were deleted, and have been written again.",
                            get_name()));
    reconnect();
  }

  void reconnect() {
    must_reconnect_ = true;
    must_restart_check_ = must_restart_check_ || background_check_.has_value();
    // Connections of one process share the -shm mapping, so all must close before the next opens.
    background_check_.reset();
    statements_.clear();
    set_keep_wal_on_close(true);
    connection_ = SQLite::Database(":memory:");
    flags_ &= ~SQLite::OPEN_CREATE;
    open_connection();
    configure_writer();
    track_files();
    if (!is_exclusive_ && std::exchange(must_restart_check_, false)) start_background_check();
    must_reconnect_ = false;
  }

  // Does not wait for other connections.
  bool run_checkpoint(int mode) {
    connection_.setBusyTimeout(0);
    const int code =
        sqlite3_wal_checkpoint_v2(connection_.getHandle(), "main", mode, nullptr, nullptr);
    connection_.setBusyTimeout(busy_timeout_ms_);
    checkpoint_error_ = sqlite3_errstr(code);
    if (files_) files_->record_modification_time();
    return code == SQLITE_OK;
  }

  // Returns true if the main file now holds every commit.
  bool checkpoint_fully() {
    if (!run_checkpoint(SQLITE_CHECKPOINT_TRUNCATE)) return false;
    has_wal_frames_ = false;
    if (files_) files_->record_version(*this);
    return true;
  }

  bool has_found_damage() const {
    return background_check_ && background_check_->has_found_damage();
  }

  void start_background_check() {
    auto reader = std::make_unique<Sqlite>(file_, SQLite::OPEN_READONLY, kToolBusyTimeoutMs);
    sqlite3* reader_handle = reader->connection_.getHandle();
    background_check_.emplace(std::move(reader), reader_handle);
    // Rolls back the writes that begin_transaction() does not see: single statements, and open
    // transactions.
    sqlite3_commit_hook(
        connection_.getHandle(),
        [](void* self) { return int{static_cast<Sqlite*>(self)->has_found_damage()}; }, this);
  }

  void set_keep_wal_on_close(bool keep) {
    sqlite3_db_config(connection_.getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, int{keep},
                      nullptr);
  }

  // Each is prepared once, as that costs more than running it.
  SQLite::Statement& prepare_and_bind(const std::string& sql, std::span<const Value> values) {
    SQLite::Statement& statement = statements_.try_emplace(sql, connection_, sql).first->second;
    int index = 0;
    for (const Value& value : values) bind_value(statement, ++index, value);
    return statement;
  }

  std::filesystem::path file_;
  int flags_;
  int busy_timeout_ms_;
  SQLite::Database connection_{":memory:"};
  std::unordered_map<std::string, SQLite::Statement> statements_;
  std::optional<BackgroundIntegrityCheck> background_check_;
  std::unique_ptr<SqliteFiles> files_;  // Only in the process that holds the data lock.
  const char* checkpoint_error_ = "";
  bool has_wal_frames_ = false;
  bool is_exclusive_ = false;
  bool is_replaced_ = false;
  bool must_reconnect_ = false;
  bool must_restart_check_ = false;
};

}  // namespace

Result<std::unique_ptr<Database>> open_sqlite(const std::filesystem::path& file,
                                              MigrationBackup backup) {
  try {
    // A clean close deletes the write-ahead log.
    const bool is_after_unclean_stop = has_wal_file(file);
    // It will hold secret seeds. If this fails, SQLite reports the cause.
    if (file != ":memory:") std::ignore = ensure_private_file(file);
    auto database = std::make_unique<Sqlite>(file, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE,
                                             kServerBusyTimeoutMs);
    database->initialize(is_after_unclean_stop, backup);
    return std::unique_ptr<Database>(std::move(database));
  } catch (const std::runtime_error& error) {
    return make_database_failure(file.string(), error.what());
  }
}

std::unique_ptr<Database> attach_sqlite(const std::filesystem::path& file, OpenMode mode) {
  return std::make_unique<Sqlite>(
      std::filesystem::absolute(file),
      mode == OpenMode::ReadOnly ? SQLite::OPEN_READONLY : SQLite::OPEN_READWRITE,
      kToolBusyTimeoutMs);
}

}  // namespace race2048::server
