#include "server/store/engine/postgres/postgres.h"

#include <boost/endian/conversion.hpp>

#include <format>
#include <optional>
#include <utility>

#include "server/store/engine/migrations.h"
#include "server/store/engine/postgres/dialect.h"
#include "server/store/engine/postgres/pipeline.h"
#include "server/store/engine/schema.h"
#include "server/store/engine/sql.h"

namespace race2048::server {
namespace {

// Bounds the memory that statements take while they wait to be sent or answered.
constexpr size_t kMaxPendingStatements = 1000;

// The timeouts release the locks of a hung or disconnected server, sooner than another server's
// lock_timeout. In the middle of a pipeline a session is not idle, so only TCP detects the loss.
// Plans are cached while the tables are still empty, so sequential scans are disabled.
constexpr const char* kSessionSetupSql = R"(
    SET idle_in_transaction_session_timeout = '5s';
    SET lock_timeout = '8s';
    SET tcp_keepalives_idle = 2;
    SET tcp_keepalives_interval = 1;
    SET tcp_keepalives_count = 3;
    SET tcp_user_timeout = '5s';
    SET enable_seqscan = off;
    SET jit = off;
    LISTEN race2048;
)";

// The time zone is kept here, since a connection's own can differ from server to server.
constexpr const char* kMetadataTableSql = R"(
    CREATE TABLE race2048 (
      format INTEGER NOT NULL,
      time_zone TEXT NOT NULL CHECK (timezone(time_zone, to_timestamp(0)) IS NOT NULL)
    );
    INSERT INTO race2048 VALUES (0, current_setting('TimeZone'));
)";

class Postgres final : public Database {
 public:
  Postgres(PostgresUrl url, std::string server_id)
      : url_(std::move(url)), server_id_(std::move(server_id)) {}

  void initialize(Millis timeout) {
    const std::string encoding = ensure_connected().get_server_parameter("server_encoding");
    if (encoding != "UTF8" && encoding != "SQL_ASCII") {
      throw std::runtime_error(
          std::format("its encoding is {}, and players' names need UTF8", encoding));
    }
    if (query_string(*this, "SHOW transaction_read_only") == "on")
      throw std::runtime_error("it is read-only");
    wait_for_server_id();
    migrate_to_latest(*this);
    metadata_table_oid_ = query_integer(*this, "SELECT CAST(tableoid AS INTEGER) FROM race2048");
    timeout_ = timeout;
  }

  std::string get_name() const override { return url_.name; }
  std::string get_server_id() override { return server_id_; }
  int64_t get_server_key() const override {
    return boost::endian::load_big_s64(reinterpret_cast<const uint8_t*>(server_id_.data()));
  }

  std::unique_ptr<Cursor> run_query(const std::string& sql,
                                    std::span<const Value> values) override {
    return send_statement(sql, values, true);
  }

  void execute_sql(const std::string& sql, std::span<const Value> values) override {
    send_statement(sql, values, !in_transaction_);
  }

  void begin_transaction(Access access) override {
    try {
      send_statement(access == Access::Read ? "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
                                            : "BEGIN ISOLATION LEVEL READ COMMITTED",
                     {}, false);
      in_transaction_ = true;
      // One writer at a time, as in SQLite. Each statement after it sees all that came before.
      if (access == Access::Write) execute_sql("SELECT pg_advisory_xact_lock(2048, 1)", {});
    } catch (const std::runtime_error&) {
      roll_back();
      throw;
    }
  }

  void commit_transaction() override {
    send_statement("COMMIT", {}, true);
    in_transaction_ = false;
  }

  void roll_back() noexcept override {
    try {
      if (pipeline_) send_statement("ROLLBACK", {}, true);
    } catch (const std::exception&) {
      pipeline_.reset();  // Which rolls back too.
    }
    in_transaction_ = false;
  }

  size_t get_schema_version() override {
    // Not to_regclass(), whose cache may not know yet what another server has just made.
    if (query_integer(*this, R"(SELECT count(*) FROM pg_tables
                         WHERE schemaname = ANY (current_schemas(false)) AND tablename = 'race2048')") ==
        0)
      return 0;
    return query_integer(*this, "SELECT format FROM race2048");
  }

  void apply_migration(const char* script, size_t new_version) override {
    timeout_ = kBulkStatementTimeout;
    for (const std::string& statement :
         split_statements(new_version == 1 ? kMetadataTableSql + std::string(script) : script)) {
      execute_sql(statement, {});
    }
    server::execute_sql(*this, "UPDATE race2048 SET format = ?", new_version);
  }

  // Called at the start of every request, so it also detects a replaced or upgraded database.
  WallTime get_database_time() override {
    Rows row = server::run_query(*this, R"(
        SELECT CAST(floor(extract(epoch FROM now())) AS INTEGER),
               CAST(floor(extract(epoch FROM timezone(time_zone, now()))) AS INTEGER),
               format, CAST(tableoid AS INTEGER) FROM race2048)");
    // After a restore, the ids of signed-in players may belong to other players.
    if (!row.next_row() || row[3].to_integer() != metadata_table_oid_)
      throw std::runtime_error(
          "it has been restored or replaced, so this server must be restarted");
    if (row[2].to_integer<size_t>() != kMigrations.size())
      throw std::runtime_error("a newer Race 2048 has upgraded it, so this server must be too");
    last_date_ = {WallTime(std::chrono::seconds(row[0].to_integer())), row[1].to_integer()};
    return last_date_->time;
  }

  LocalDate to_local_date(WallTime time) override {
    if (!last_date_ || last_date_->time != time) {
      last_date_ = {time, query_integer(*this, R"(
          SELECT CAST(extract(epoch FROM timezone(time_zone, to_timestamp(?))) AS INTEGER)
          FROM race2048)",
                                        time)};
    }
    return std::chrono::floor<std::chrono::days>(
        std::chrono::local_seconds(std::chrono::seconds(last_date_->local_seconds)));
  }

  void check_health() override { get_database_time(); }

  std::string get_failure_cause(const std::runtime_error& /*error*/) const override {
    return pipeline_ ? "" : "PostgreSQL is unreachable or rejects writes";
  }

  bool is_shared() const override { return true; }

  void publish_notification(const std::string& payload) override {
    server::execute_sql(*this, "SELECT pg_notify('race2048', ?)", payload);
  }

  std::vector<std::string> poll_notifications() override {
    std::vector<std::string> notifications = ensure_connected().take_notifications();
    try_lock_server_id();
    if (std::exchange(may_have_lost_notifications_, false)) notifications.emplace_back();
    return notifications;
  }

 private:
  struct Date {
    WallTime time;
    int64_t local_seconds = 0;
  };

  // Two servers with one id would take over each other's rooms. The lock goes with the connection.
  bool try_lock_server_id() {
    if (!holds_id_lock_)
      holds_id_lock_ =
          query_integer(*this, "SELECT pg_try_advisory_lock(?)", get_server_key()) != 0;
    return holds_id_lock_;
  }

  // A killed server's connection holds the lock briefly.
  void wait_for_server_id() {
    for (int attempt = 0; !try_lock_server_id(); ++attempt) {
      if (attempt == 20) {
        throw std::runtime_error(
            "another server with this one's id is using it. If the data directory is a copy, "
            "delete "
            "its server-id file");
      }
      execute_sql("SELECT pg_sleep(0.1)", {});
    }
  }

  Pipeline& ensure_connected() {
    if (pipeline_ && (in_transaction_ || pipeline_->is_alive())) return *pipeline_;
    pipeline_.reset();
    if (in_transaction_) throw std::runtime_error("the connection was lost");
    // Back off for as long as the last attempt took, so that most requests fail fast.
    const Instant started_at = Clock::now();
    if (started_at < retry_at_) throw std::runtime_error("it does not answer");
    try {
      Pipeline new_pipeline(url_);
      for (const std::string& statement : split_statements(kSessionSetupSql))
        new_pipeline.send_statement(statement);
      new_pipeline.wait_for_results(kStatementTimeout);
      holds_id_lock_ = false;
      may_have_lost_notifications_ = std::exchange(has_connected_, true);
      return pipeline_.emplace(std::move(new_pipeline));
    } catch (const std::runtime_error&) {
      retry_at_ = Clock::now() + (Clock::now() - started_at);
      throw;
    }
  }

  // After a failure it is unknown which statements ran, so the connection is discarded.
  std::unique_ptr<Cursor> send_statement(const std::string& sql, std::span<const Value> values,
                                         bool wait) {
    Pipeline& pipeline = ensure_connected();
    try {
      pipeline.send_statement(sql, values);
      return wait || pipeline.get_pending_count() >= kMaxPendingStatements
                 ? pipeline.wait_for_results(timeout_)
                 : nullptr;
    } catch (const std::runtime_error&) {
      pipeline_.reset();
      throw;
    }
  }

  PostgresUrl url_;
  std::string server_id_;
  std::optional<Pipeline> pipeline_;
  std::optional<Date> last_date_;
  int64_t metadata_table_oid_ = 0;  // Changes when the database is restored.
  Millis timeout_ = kStatementTimeout;
  Instant retry_at_;
  bool in_transaction_ = false;
  bool holds_id_lock_ = false;
  bool has_connected_ = false;
  bool may_have_lost_notifications_ = false;
};

}  // namespace

Result<std::unique_ptr<Database>> open_postgres(const PostgresUrl& url,
                                                const std::string& server_id, Millis timeout) {
  try {
    auto database = std::make_unique<Postgres>(url, server_id);
    database->initialize(timeout);
    return std::unique_ptr<Database>(std::move(database));
  } catch (const std::runtime_error& error) {
    return make_database_failure(url.name, error.what());
  }
}

}  // namespace race2048::server
