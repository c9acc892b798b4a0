// Helpers for SQL with bound parameters. They throw on failure; Store converts that to a reply.
#pragma once

#include <array>
#include <optional>
#include <type_traits>

#include "server/store/engine/database.h"

namespace race2048::server {

class Cell {
 public:
  Cell(const Cursor& cursor, int column) : cursor_(cursor), column_(column) {}

  bool is_null() const { return cursor_.is_null(column_); }
  template <class Integer = int64_t>
  Integer to_integer() const {
    return static_cast<Integer>(cursor_.get_integer(column_));
  }
  double to_double() const { return cursor_.get_real(column_); }
  std::string to_string() const { return std::string(cursor_.get_bytes(column_)); }

 private:
  const Cursor& cursor_;
  int column_;
};

class Rows {
 public:
  explicit Rows(std::unique_ptr<Cursor> cursor) : cursor_(std::move(cursor)) {}

  bool next_row() { return cursor_->next_row(); }
  Cell operator[](int column) const { return {*cursor_, column}; }
  Cell operator[](const char* column) const {
    return {*cursor_, cursor_->get_column_index(column)};
  }

 private:
  std::unique_ptr<Cursor> cursor_;
};

// Binds as a BLOB; a plain std::string binds as TEXT.
struct Blob {
  std::string bytes;
};

// It points into `parameter`.
template <class T>
Value to_value(const T& parameter) {
  if constexpr (std::is_same_v<T, Blob>) {
    return {.type = Value::Type::Blob, .bytes = parameter.bytes};
  } else if constexpr (std::is_same_v<T, std::string>) {
    return {.type = Value::Type::Text, .bytes = parameter};
  } else if constexpr (std::is_same_v<T, double>) {
    return {.type = Value::Type::Real, .real = parameter};
  } else if constexpr (requires { parameter.has_value(); }) {
    if (parameter) return to_value(*parameter);
    return {.type = to_value(typename T::value_type()).type, .is_null = true};
  } else if constexpr (requires { parameter.time_since_epoch(); }) {
    return to_value(parameter.time_since_epoch());
  } else if constexpr (requires { parameter.count(); }) {
    return to_value(parameter.count());
  } else {
    return {.integer = static_cast<int64_t>(parameter)};
  }
}

template <class... Parameters>
Rows run_query(Database& database, const std::string& sql, const Parameters&... parameters) {
  return Rows(
      database.run_query(sql, std::array<Value, sizeof...(parameters)>{to_value(parameters)...}));
}

template <class... Parameters>
void execute_sql(Database& database, const std::string& sql, const Parameters&... parameters) {
  database.execute_sql(sql, std::array<Value, sizeof...(parameters)>{to_value(parameters)...});
}

// The first column of the first row, if there is one.
template <class... Parameters>
std::optional<int64_t> find_integer(Database& database, const std::string& sql,
                                    const Parameters&... parameters) {
  Rows rows = run_query(database, sql, parameters...);
  if (!rows.next_row()) return std::nullopt;
  return rows[0].to_integer();
}

// Zero if there is no row.
template <class... Parameters>
int64_t query_integer(Database& database, const std::string& sql, const Parameters&... parameters) {
  return find_integer(database, sql, parameters...).value_or(0);
}

// Empty if there is no row.
template <class... Parameters>
std::string query_string(Database& database, const std::string& sql,
                         const Parameters&... parameters) {
  Rows rows = run_query(database, sql, parameters...);
  return rows.next_row() ? rows[0].to_string() : "";
}

}  // namespace race2048::server
