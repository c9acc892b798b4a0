#include "shared/report/table.h"

#include <gtest/gtest.h>

namespace race2048 {
namespace {

Table make_sample_table() {
  return {"entries",
          {"name", "time_ms"},
          {{std::string("熊猫"), uint64_t{12}}, {std::string("=1+\"a\",b"), Field()}}};
}

TEST(Table, JsonPreservesFieldTypes) {
  EXPECT_EQ(render_report(make_sample_table(), Format::Json),
            R"({"entries":[{"name":"熊猫","time_ms":12},{"name":"=1+\"a\",b","time_ms":null}]})"
            "\n");
  EXPECT_EQ(render_report(Table{"rooms", {"id"}, {}}, Format::Json), "{\"rooms\":[]}\n");
}

TEST(Table, CsvEscapesFormulasAndDelimiters) {
  EXPECT_EQ(render_report(make_sample_table(), Format::Csv),
            "name,time_ms\n熊猫,12\n\"'=1+\"\"a\"\",b\",\n");
}

TEST(Table, TextFormatAlignsWideCharacters) {
  EXPECT_EQ(render_report(make_sample_table(), Format::Table),
            "name      time_ms\n"
            "熊猫      12\n"
            "=1+\"a\",b  -\n");
}

}  // namespace
}  // namespace race2048
