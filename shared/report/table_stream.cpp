#include "shared/report/table_stream.h"

#include <utility>

namespace race2048 {

TableStream::TableStream(Table table, Format format, WriteFunction write)
    : chunk_(std::move(table)), format_(format), write_(std::move(write)) {}

Status TableStream::add_row(Row row) {
  if (chunk_.rows.size() >= kChunkRows) {
    if (Status written = write_chunk(false); !written) return written;
  }
  chunk_.rows.push_back(std::move(row));
  return {};
}

Status TableStream::add_rows(std::vector<Row> rows) {
  for (Row& row : rows) {
    if (Status added = add_row(std::move(row)); !added) return added;
  }
  return {};
}

Status TableStream::write_chunk(bool is_last) {
  const bool is_first = std::exchange(is_first_chunk_, false);
  if (format_ == Format::Table && is_first)
    chunk_.rows.emplace(chunk_.rows.begin(), chunk_.columns.begin(), chunk_.columns.end());
  const std::string text = format_ == Format::Table
                               ? format_aligned_rows(chunk_.rows, widths_)
                               : render_table_chunk(chunk_, format_, is_first, is_last);
  chunk_.rows.clear();
  return write_(text);
}

}  // namespace race2048
