#include "tests/support/databases.h"

#include <gtest/gtest.h>

#include <format>

#include "server/store/engine/postgres/postgres.h"
#include "server/store/engine/sqlite.h"

namespace race2048 {
namespace {

std::unique_ptr<server::Database> unwrap_database(
    Result<std::unique_ptr<server::Database>> opened) {
  if (!opened) throw std::runtime_error(opened.error().message);
  return std::move(*opened);
}

}  // namespace

PostgresServer::~PostgresServer() {
  try {
    if (process_) stop(SIGQUIT);
  } catch (const std::exception& error) {
    ADD_FAILURE() << error.what();
  }
}

void PostgresServer::start() {
  // Logging is reduced: the pipe is not read after startup, and would block the server once full.
  const std::string script = RACE2048_SOURCE_DIR "/scripts/lib/postgres";
  process_.emplace(Command{"env", std::string("PGPASSWORD=") + kPassword, script,
                           directory_.get_path(), "-c", "log_min_error_statement=panic", "-c",
                           "log_checkpoints=off"} +
                   options_);
  process_->wait_for_line("ready to accept connections");
}

void PostgresServer::stop(int signal) {
  process_->stop(signal);
  process_.reset();
}

std::string PostgresServer::create_database(const std::string& options) {
  const std::string name = std::format("test{}", ++database_count_);
  run_sql(get_url("postgres"), std::format("CREATE DATABASE {} {}", name, options));
  return get_url(name);
}

std::string PostgresServer::get_url(const std::string& database,
                                    const std::string& password) const {
  return std::format("postgresql://racer:{}@/{}?host={}", password, database,
                     directory_.get_path().string());
}

std::string PostgresServer::run_sql(const std::string& url, const std::string& sql) const {
  return run_or_throw(
      {"psql", "--no-psqlrc", "--no-align", "--tuples-only", "--command", sql, url});
}

PostgresServer& get_shared_postgres() {
  static PostgresServer postgres;
  return postgres;
}

std::unique_ptr<server::Database> open_postgres(const std::string& url, char server) {
  return unwrap_database(
      server::open_postgres(*server::parse_postgres_url(url), std::string(16, server)));
}

TestDatabase::TestDatabase(std::filesystem::path sqlite_file)
    : sqlite_file_(std::move(sqlite_file)) {
  if (std::getenv("RACE2048_TEST_POSTGRES") != nullptr)
    url_ = get_shared_postgres().create_database();
}

std::unique_ptr<server::Database> TestDatabase::open() const {
  return url_.empty() ? unwrap_database(server::open_sqlite(sqlite_file_)) : open_postgres(url_);
}

void TestDatabase::set_time_zone(const std::string& zone) const {
  if (url_.empty()) {
    setenv("TZ", zone.c_str(), 1);
    tzset();
    return;
  }
  open();  // Creates the race2048 table.
  get_shared_postgres().run_sql(url_, std::format("UPDATE race2048 SET time_zone = '{}'", zone));
}

}  // namespace race2048
