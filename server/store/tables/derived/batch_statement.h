// One SQL statement for many rows of parameters. On PostgreSQL, a statement and its round trip cost
// several times as much as reading or writing one row.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "server/store/engine/sql.h"

namespace race2048::server {

class BatchStatement {
 public:
  // `row` is repeated for each row of parameters. All parameters are in it, and are unnumbered.
  struct Sql {
    const char* prefix = "";
    const char* row = "";
    const char* separator = ", ";
    const char* suffix = "";
  };

  explicit BatchStatement(const Sql& sql) : sql_(sql) {}

  // Strings are not copied, so they must outlive the statement.
  template <class... Parameters>
  void add_row(const Parameters&... parameters) {
    (values_.push_back(to_value(parameters)), ...);
  }

  // Both run as many statements as the rows need, and none for no rows.
  void execute_sql(Database& database) const;
  void run_query(Database& database, const std::function<void(const Rows&)>& on_row) const;

 private:
  struct Batch {
    std::string sql;
    std::span<const Value> values;
  };

  std::vector<Batch> split_into_batches() const;

  Sql sql_;
  std::vector<Value> values_;
};

}  // namespace race2048::server
