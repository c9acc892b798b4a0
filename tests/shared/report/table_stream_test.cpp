#include "shared/report/table_stream.h"

#include <gmock/gmock.h>

namespace race2048 {
namespace {

Table make_numbered_table(size_t row_count) {
  Table table{"entries", {"rank", "name"}};
  for (uint64_t index = 0; index < row_count; ++index)
    table.rows.push_back({index * 7, std::string("熊猫")});
  return table;
}

TEST(TableStream, EqualsTheWholeReportAndWritesOneChunkAtATime) {
  constexpr size_t kChunkRows = TableStream::kChunkRows;
  for (const Format format : {Format::Table, Format::Json, Format::Csv}) {
    for (const size_t row_count : {size_t{0}, size_t{1}, kChunkRows, 2 * kChunkRows + 1}) {
      const Table table = make_numbered_table(row_count);
      std::string output;
      size_t write_count = 0;
      TableStream stream(make_numbered_table(0), format, [&](std::string_view text) {
        output += text;
        ++write_count;
        return Status();
      });
      if (row_count > 0) stream.reserve_widths(table.rows.back());
      ASSERT_TRUE(stream.add_rows(table.rows));
      EXPECT_EQ(write_count, row_count > kChunkRows ? 2 : 0);
      ASSERT_TRUE(stream.finish());
      EXPECT_TRUE(output == render_report(table, format)) << "row_count=" << row_count;
    }
  }
}

TEST(TableStream, StopsAtTheFirstWriteError) {
  size_t write_count = 0;
  TableStream stream(make_numbered_table(0), Format::Csv, [&](std::string_view) -> Status {
    ++write_count;
    return Failure{"disk full"};
  });
  const Status status = stream.add_rows(make_numbered_table(3 * TableStream::kChunkRows).rows);
  ASSERT_FALSE(status);
  EXPECT_EQ(status.error().message, "disk full");
  EXPECT_EQ(write_count, 1);
}

}  // namespace
}  // namespace race2048
