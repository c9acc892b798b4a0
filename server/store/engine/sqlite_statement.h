// Adapts an SQLite statement to the driver interface.
#pragma once

#include <SQLiteCpp/SQLiteCpp.h>

#include "server/store/engine/database.h"

namespace race2048::server {

inline void bind_value(SQLite::Statement& statement, int index, const Value& value) {
  if (value.is_null) return statement.bind(index);
  switch (value.type) {
    case Value::Type::Integer:
      return statement.bind(index, value.integer);
    case Value::Type::Real:
      return statement.bind(index, value.real);
    case Value::Type::Text:
      return statement.bind(index, std::string(value.bytes));
    case Value::Type::Blob:
      return statement.bind(index, value.bytes.data(), static_cast<int>(value.bytes.size()));
  }
}

class SqliteCursor final : public Cursor {
 public:
  explicit SqliteCursor(SQLite::Statement& statement) : statement_(statement) {}
  ~SqliteCursor() override { statement_.tryReset(); }

  bool next_row() override { return statement_.executeStep(); }
  int get_column_index(const char* name) const override { return statement_.getColumnIndex(name); }
  bool is_null(int column) const override { return statement_.isColumnNull(column); }
  int64_t get_integer(int column) const override { return statement_.getColumn(column).getInt64(); }
  double get_real(int column) const override { return statement_.getColumn(column).getDouble(); }

  std::string_view get_bytes(int column) const override {
    const SQLite::Column cell = statement_.getColumn(column);
    const auto* data = static_cast<const char*>(cell.getBlob());
    if (data == nullptr) return "";
    return {data, static_cast<size_t>(cell.getBytes())};
  }

 private:
  SQLite::Statement& statement_;
};

}  // namespace race2048::server
