// Renders a table of any length in constant memory.
#pragma once

#include <functional>
#include <string_view>

#include "shared/base/result.h"
#include "shared/report/table.h"

namespace race2048 {

// JSON and CSV equal render_report(), and so does aligned text of up to kChunkRows rows. In longer
// text, a column widens from the chunk that first needs it.
class TableStream {
 public:
  using WriteFunction = std::function<Status(std::string_view)>;

  static constexpr size_t kChunkRows = 1000;

  // The rows of `table` are the first rows of the stream.
  TableStream(Table table, Format format, WriteFunction write);

  // Widens the columns of aligned text to fit `row`, which is not written.
  void reserve_widths(const Row& row) { widen_columns(widths_, row); }
  Status add_row(Row row);
  Status add_rows(std::vector<Row> rows);
  // Writes the remaining rows and the end of the table.
  Status finish() { return write_chunk(true); }

 private:
  Status write_chunk(bool is_last);

  Table chunk_;
  Format format_;
  WriteFunction write_;
  std::vector<size_t> widths_;
  bool is_first_chunk_ = true;
};

}  // namespace race2048
