#include "shared/report/table.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <format>
#include <utility>

#include "shared/base/overloaded.h"
#include "shared/wire/text.h"

namespace race2048 {
namespace {

using Json = nlohmann::ordered_json;

double round_to_hundredths(double value) { return std::round(value * 100) / 100; }

Json to_json(const Field& field) {
  return std::visit(Overloaded{[](std::monostate) { return Json(); },
                               [](double value) { return Json(round_to_hundredths(value)); },
                               [](const auto& value) { return Json(value); }},
                    field);
}

Json to_json(const std::vector<std::string>& columns, const Row& row) {
  Json object = Json::object();
  for (size_t column = 0; column < row.size(); ++column) {
    object[columns[column]] = to_json(row[column]);
  }
  return object;
}

std::string to_text(const Field& field, const char* placeholder) {
  return std::visit(Overloaded{[&](std::monostate) { return std::string(placeholder); },
                               [](double value) { return std::format("{:.2f}", value); },
                               [](const auto& value) { return std::format("{}", value); }},
                    field);
}

std::string format_csv_field(const Field& field) {
  std::string text = to_text(field, "");
  if (!std::holds_alternative<std::string>(field)) return text;
  // A spreadsheet would run these as a formula.
  if (text.find_first_of("=+-@") == 0) text.insert(text.begin(), '\'');
  if (text.find_first_of(",;\"\r\n") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace

void widen_columns(std::vector<size_t>& widths, const Row& row) {
  for (size_t column = 0; column + 1 < row.size(); ++column) {
    if (column == widths.size()) widths.push_back(0);
    widths[column] = std::max(widths[column], get_display_width(to_text(row[column], "-")));
  }
}

std::string format_aligned_rows(const std::vector<Row>& rows, std::vector<size_t>& widths) {
  for (const Row& row : rows) widen_columns(widths, row);
  std::string out;
  for (const Row& row : rows) {
    for (size_t column = 0; column < row.size(); ++column) {
      const std::string text = to_text(row[column], "-");
      out += text;
      if (column + 1 < row.size()) out.append(widths[column] - get_display_width(text) + 2, ' ');
    }
    out += '\n';
  }
  return out;
}

std::string format_csv_line(const Row& row) {
  std::string line;
  for (const Field& field : row) line += format_csv_field(field) + ',';
  line.back() = '\n';
  return line;
}

std::string render_report(const Table& table, Format format) {
  if (format != Format::Table) return render_table_chunk(table, format, true, true);
  std::vector<Row> rows{Row(table.columns.begin(), table.columns.end())};
  rows.insert(rows.end(), table.rows.begin(), table.rows.end());
  std::vector<size_t> widths;
  return format_aligned_rows(rows, widths);
}

std::string render_table_chunk(const Table& table, Format format, bool is_first, bool is_last) {
  std::string out;
  if (format == Format::Csv) {
    if (is_first) out = format_csv_line(Row(table.columns.begin(), table.columns.end()));
    for (const Row& row : table.rows) out += format_csv_line(row);
    return out;
  }
  if (is_first) out = std::format("{{{}:[", Json(table.name).dump());
  for (const Row& row : table.rows) {
    if (!std::exchange(is_first, false)) out += ',';
    out += to_json(table.columns, row).dump();
  }
  return is_last ? out + "]}\n" : out;
}

std::string render_report(const Record& record, Format format) {
  Table table{.rows = {Row()}};
  std::vector<Row> lines;
  for (const auto& [key, value] : record) {
    table.columns.push_back(key);
    table.rows.front().push_back(value);
    lines.push_back({key, value});
  }
  if (format == Format::Json) return to_json(table.columns, table.rows.front()).dump() + '\n';
  std::vector<size_t> widths;
  return format == Format::Table ? format_aligned_rows(lines, widths)
                                 : render_report(table, format);
}

}  // namespace race2048
