#include "server/store/engine/postgres/sqlite_import.h"

#include <format>

#include "server/store/engine/integrity_check.h"
#include "server/store/engine/sql.h"
#include "shared/base/join.h"

namespace race2048::server {
namespace {

struct Table {
  std::string name;
  std::vector<std::string> columns;
  std::vector<Value::Type> types;
  bool has_identity_column = false;
};

Value::Type parse_column_type(const std::string& name) {
  if (name == "INTEGER") return Value::Type::Integer;
  if (name == "REAL") return Value::Type::Real;
  return name == "TEXT" ? Value::Type::Text : Value::Type::Blob;
}

// Tables referenced by foreign keys come first.
std::vector<Table> list_tables(Database& sqlite) {
  std::vector<Table> tables;
  for (Rows rows = run_query(sqlite, R"(
           SELECT tables.name, columns.name, columns.type, pk = 1 AND columns.name = 'id'
           FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns
           WHERE tables.type = 'table' AND tables.name NOT LIKE 'sqlite%'
           ORDER BY tables.name NOT IN ('players', 'races', 'results'), tables.name, cid)");
       rows.next_row();) {
    if (tables.empty() || tables.back().name != rows[0].to_string())
      tables.push_back({rows[0].to_string()});
    tables.back().columns.push_back(rows[1].to_string());
    tables.back().types.push_back(parse_column_type(rows[2].to_string()));
    tables.back().has_identity_column |= rows[3].to_integer<bool>();
  }
  return tables;
}

Value read_value(const Cursor& row, int column, Value::Type type) {
  Value value{.type = type, .is_null = row.is_null(column)};
  if (type == Value::Type::Integer) {
    value.integer = row.get_integer(column);
  } else if (type == Value::Type::Real) {
    value.real = row.get_real(column);
  } else {
    value.bytes = row.get_bytes(column);
  }
  return value;
}

void copy_table(Database& sqlite, Database& postgres, const Table& table) {
  const std::string columns = join_strings(table.columns, ", ");
  const std::string insert =
      std::format("INSERT INTO {} ({}) VALUES ({})", table.name, columns,
                  join_strings(std::views::repeat('?', table.columns.size()), ", "));
  std::vector<Value> values(table.columns.size());
  const auto rows = sqlite.run_query(std::format("SELECT {} FROM {}", columns, table.name), {});
  while (rows->next_row()) {
    for (size_t column = 0; column < values.size(); ++column) {
      values[column] = table.columns[column] == "server"
                           ? to_value(postgres.get_server_key())
                           : read_value(*rows, static_cast<int>(column), table.types[column]);
    }
    postgres.execute_sql(insert, values);
  }
  if (table.has_identity_column) {
    execute_sql(postgres, std::format("SELECT setval(pg_get_serial_sequence('{0}', 'id'), max(id)) "
                                      "FROM {0} HAVING max(id) > 0",
                                      table.name));
  }
  execute_sql(postgres, "ANALYZE " + table.name);
}

}  // namespace

Status import_sqlite(Database& sqlite, Database& postgres) {
  try {
    // open_sqlite() may still be checking a large file in the background.
    if (is_corrupt(sqlite)) throw std::runtime_error(sqlite.get_name() + " is damaged");
    const Transaction snapshot(sqlite, Access::Read);
    Transaction transaction(postgres, Access::Write);
    if (find_integer(postgres, "SELECT 1 FROM players UNION ALL SELECT 1 FROM races LIMIT 1")) {
      return Failure{std::format(
          "The database {} has players already, and two sets cannot be merged. Name an empty one.",
          postgres.get_name())};
    }
    execute_sql(postgres, "SET LOCAL idle_in_transaction_session_timeout = 0");
    execute_sql(postgres, "DELETE FROM server");
    // Without players, other servers on this database have written no other rows.
    for (const Table& table : list_tables(sqlite)) copy_table(sqlite, postgres, table);
    transaction.commit();
    return {};
  } catch (const std::runtime_error& error) {
    return Failure{
        std::format("Cannot move the data to {}: {}.", postgres.get_name(), error.what())};
  }
}

}  // namespace race2048::server
