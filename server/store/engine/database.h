// The database driver interface. SQL is in the subset of SQLite's dialect that PostgreSQL accepts
// after the driver translates parameters and type names. Failures throw std::runtime_error.
#pragma once

#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "shared/base/time.h"

namespace race2048::server {

// A parameter. Even a null has a type, which must be the same each time that its statement runs.
struct Value {
  enum class Type : uint8_t { Integer, Real, Text, Blob };

  Type type = Type::Integer;
  bool is_null = false;
  int64_t integer = 0;
  double real = 0;
  std::string_view bytes;
};

// A statement's rows. A null reads as zero, or as no bytes.
class Cursor {
 public:
  virtual ~Cursor() = default;

  virtual bool next_row() = 0;
  virtual int get_column_index(const char* name) const = 0;
  virtual bool is_null(int column) const = 0;
  virtual int64_t get_integer(int column) const = 0;
  virtual double get_real(int column) const = 0;
  virtual std::string_view get_bytes(int column) const = 0;  // Valid until next_row().
};

enum class Access : uint8_t {
  Read,      // Reads a consistent snapshot.
  WriteOwn,  // Touches only this server's rooms and journal.
  Write,     // Exclusive write access to the shared tables.
};

class Database {
 public:
  virtual ~Database() = default;

  // For messages. It holds no password.
  virtual std::string get_name() const = 0;
  // The id by which clients identify this server.
  virtual std::string get_server_id() = 0;
  // What this server's rows have in their `server` column.
  virtual int64_t get_server_key() const = 0;

  // The same SQL must not be run again while its cursor lives.
  virtual std::unique_ptr<Cursor> run_query(const std::string& sql,
                                            std::span<const Value> values) = 0;
  // Within a transaction, its failure may be thrown by a later call.
  virtual void execute_sql(const std::string& sql, std::span<const Value> values) = 0;

  virtual void begin_transaction(Access access) = 0;
  virtual void commit_transaction() = 0;
  virtual void roll_back() noexcept = 0;

  // The number of applied migrations. Throws if the database belongs to another application.
  virtual size_t get_schema_version() = 0;
  // Within a transaction.
  virtual void apply_migration(const char* script, size_t new_version) = 0;

  // The clock and the time zone that decide the day.
  virtual WallTime get_database_time() = 0;
  virtual LocalDate to_local_date(WallTime time) = 0;

  // Call outside a transaction, with the data directory locked. Writes deleted files again, and
  // throws if commits would not survive a restart.
  virtual void repair_storage() {}
  // Call after repair_storage(), when idle. Throws if writes are known to fail.
  virtual void check_health() {}
  // The cause of `error` as a clause that anyone may read: it has no path or host name. Empty if
  // the cause is unknown.
  virtual std::string get_failure_cause(const std::runtime_error& /*error*/) const { return ""; }

  // Whether other servers may use it. They receive a transaction's notifications on commit.
  virtual bool is_shared() const { return false; }
  virtual void publish_notification(const std::string& /*payload*/) {}
  // Does not wait. An empty payload means that notifications may have been lost.
  virtual std::vector<std::string> poll_notifications() { return {}; }
};

// Rolls back, unless it is committed.
class Transaction {
 public:
  Transaction(Database& database, Access access) : database_(database) {
    database.begin_transaction(access);
  }
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction() {
    if (!committed_) database_.roll_back();
  }

  void commit() {
    database_.commit_transaction();
    committed_ = true;
  }

 private:
  Database& database_;
  bool committed_ = false;
};

}  // namespace race2048::server
