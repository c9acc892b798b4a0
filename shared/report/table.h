// Renders tabular data as aligned text, JSON or CSV.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace race2048 {

enum class Format : uint8_t { Table, Json, Csv };

// std::monostate is a missing value.
using Field = std::variant<std::monostate, bool, uint64_t, double, std::string>;
using Row = std::vector<Field>;

struct Table {
  std::string name;
  std::vector<std::string> columns;
  std::vector<Row> rows;
};

// As JSON: {"name": [{"column": value, ...}, ...]}. Always ends in a newline.
std::string render_report(const Table& table, Format format);

// Renders one chunk of a table as JSON or CSV. The concatenated chunks equal render_report().
std::string render_table_chunk(const Table& table, Format format, bool is_first, bool is_last);

using Record = std::vector<std::pair<std::string, Field>>;

// As JSON: one flat object.
std::string render_report(const Record& record, Format format);

std::string format_csv_line(const Row& row);

// Increases `widths` to fit `row`. The last column is never padded, so it has no width.
void widen_columns(std::vector<size_t>& widths, const Row& row);
// Increases `widths` to fit `rows`, and pads each field to the width of its column.
std::string format_aligned_rows(const std::vector<Row>& rows, std::vector<size_t>& widths);

}  // namespace race2048
