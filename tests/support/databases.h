// Databases for tests. With RACE2048_TEST_POSTGRES set, the store's and the hub's tests run on a
// real PostgreSQL, and otherwise on SQLite.
#pragma once

#include <optional>

#include "server/store/engine/sql.h"
#include "tests/support/process.h"
#include "tests/support/temp_dir.h"

namespace race2048 {

// A PostgreSQL process that listens only on a Unix socket.
class PostgresServer {
 public:
  static constexpr const char* kPassword = "s3cret-pw";

  // `options` are further arguments of the postgres program.
  explicit PostgresServer(Command options = {}) : options_(std::move(options)) { start(); }
  ~PostgresServer();

  void start();
  // `signal` is SIGINT for a fast shutdown, or SIGQUIT to simulate a crash.
  void stop(int signal);

  // Creates an empty database and returns its URL. `options` is appended to CREATE DATABASE.
  std::string create_database(const std::string& options = "");
  std::string get_url(const std::string& database, const std::string& password = kPassword) const;
  // Runs `sql` with psql and returns its standard output.
  std::string run_sql(const std::string& url, const std::string& sql) const;

 private:
  Command options_;
  TempDir directory_;
  std::optional<Process> process_;
  int database_count_ = 0;
};

// The instance shared by all tests in this process, started on first use.
PostgresServer& get_shared_postgres();

// Throws on failure. The server id is the character `server`, repeated.
std::unique_ptr<server::Database> open_postgres(const std::string& url, char server = 'a');

// An empty database on the driver under test.
class TestDatabase {
 public:
  // An in-memory SQLite database can be opened only once.
  explicit TestDatabase(std::filesystem::path sqlite_file = ":memory:");

  std::unique_ptr<server::Database> open() const;
  // Call while the database is closed. Sets TZ for SQLite, or the stored zone for PostgreSQL.
  void set_time_zone(const std::string& zone) const;

 private:
  std::filesystem::path sqlite_file_;
  std::string url_;
};

}  // namespace race2048
