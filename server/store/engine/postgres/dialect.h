// Translates the store's SQL dialect to PostgreSQL's.
#pragma once

#include <string>
#include <vector>

namespace race2048::server {

std::string to_postgres_sql(std::string sql);

// Splits the migration `script` into statements, and strips its comments.
std::vector<std::string> split_statements(std::string_view script);

}  // namespace race2048::server
