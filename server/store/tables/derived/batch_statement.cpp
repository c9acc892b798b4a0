#include "server/store/tables/derived/batch_statement.h"

#include <algorithm>
#include <bit>
#include <cassert>

namespace race2048::server {
namespace {

constexpr size_t kMaxRowsPerBatch = 64;

}  // namespace

void BatchStatement::execute_sql(Database& database) const {
  for (const auto& [sql, values] : split_into_batches()) database.execute_sql(sql, values);
}

void BatchStatement::run_query(Database& database,
                               const std::function<void(const Rows&)>& on_row) const {
  for (const auto& [sql, values] : split_into_batches()) {
    for (Rows rows(database.run_query(sql, values)); rows.next_row();) on_row(rows);
  }
}

// Each row count is a power of two, which limits the number of prepared statements.
std::vector<BatchStatement::Batch> BatchStatement::split_into_batches() const {
  const auto values_per_row =
      static_cast<size_t>(std::ranges::count(std::string_view(sql_.row), '?'));
  assert(values_per_row > 0);
  std::vector<Batch> batches;
  for (std::span remaining = values_; !remaining.empty();) {
    const size_t row_count =
        std::bit_floor(std::min(remaining.size() / values_per_row, kMaxRowsPerBatch));
    std::string sql = std::string(sql_.prefix) + sql_.row;
    for (size_t index = 1; index < row_count; ++index) sql.append(sql_.separator).append(sql_.row);
    batches.push_back({sql + sql_.suffix, remaining.first(row_count * values_per_row)});
    remaining = remaining.subspan(row_count * values_per_row);
  }
  return batches;
}

}  // namespace race2048::server
