#include "shared/rules/slide.h"

#include <gmock/gmock.h>

#include <fstream>

#include "shared/rules/board_text.h"
#include "tests/support/boards.h"

namespace race2048 {
namespace {

// slides.tsv holds the results of Gabriele Cirulli's original 2048.
TEST(Slide, AgreesWithTheOriginalGameOnEveryRecordedMove) {
  std::ifstream cases(RACE2048_SOURCE_DIR "/tests/shared/rules/slides.tsv");
  std::string before;
  std::string direction;
  std::string after;
  std::string points;
  std::getline(cases, before);
  int row_count = 0;
  while (std::getline(cases, before, '\t') && std::getline(cases, direction, '\t') &&
         std::getline(cases, after, '\t') && std::getline(cases, points)) {
    const SlideResult slide_result = slide_board(
        *parse_board(before), *std::ranges::find(kDirections, direction, get_direction_name));
    EXPECT_EQ(format_board(slide_result.board), after) << before << ' ' << direction;
    EXPECT_EQ(std::to_string(slide_result.points), points) << before << ' ' << direction;
    EXPECT_EQ(slide_result.moved, before != after) << before << ' ' << direction;
    ++row_count;
  }
  EXPECT_EQ(row_count, 400);
}

TEST(Slide, MergesEachTileOnceFromTheWallOutward) {
  // clang-format off
  const SlideResult slide_result = slide_board(make_board({{8, 8, 16, 0},
                                 {2, 2,  2, 2},
                                 {0, 4,  4, 4},
                                 {2, 0,  0, 2}}), Direction::Left);
  EXPECT_EQ(slide_result.board, make_board({{16, 16, 0, 0},
                              { 4,  4, 0, 0},
                              { 8,  4, 0, 0},
                              { 4,  0, 0, 0}}));
  // clang-format on
  EXPECT_EQ(slide_result.points, 16 + 8 + 8 + 4);
}

TEST(Slide, TreatsNoTileSizeAsSpecial) {
  for (Cell exponent = 1; exponent < kMaxExponent; ++exponent) {
    const int64_t tile = int64_t{1} << exponent;
    const SlideResult slide_result =
        slide_board(make_board({{tile, tile, 0}, {0, 0, 0}, {0, 0, 0}}), Direction::Right);
    EXPECT_EQ(slide_result.board, make_board({{0, 0, 2 * tile}, {0, 0, 0}, {0, 0, 0}}));
    EXPECT_EQ(slide_result.points, 2 * tile);
  }
}

TEST(Slide, MovesStonesButNeverMergesThemOrAcrossThem) {
  const Board board = make_board({{0, kGridStone, kGridStone}, {2, kGridStone, 2}, {0, 0, 0}});
  EXPECT_EQ(slide_board(board, Direction::Left).board,
            make_board({{kGridStone, kGridStone, 0}, {2, kGridStone, 2}, {0, 0, 0}}));
}

TEST(Slide, ReportsWhereEveryTileWent) {
  EXPECT_THAT(trace_slide(make_board({{2, 0, 2}, {0, 4, 0}, {8, 0, 0}}), Direction::Left),
              testing::UnorderedElementsAre(TileMove{0, 0}, TileMove{2, 0}, TileMove{4, 3},
                                            TileMove{6, 6}));
}

TEST(Slide, AFullBoardIsStuckOnlyWithoutEqualNeighbours) {
  EXPECT_TRUE(is_stuck(make_board({{2, 4, 2}, {4, 2, 4}, {2, 4, 2}})));
  EXPECT_FALSE(is_stuck(make_board({{2, 4, 2}, {4, 2, 8}, {2, 4, 8}})));
  EXPECT_TRUE(is_stuck(make_board({{2, 4, 2}, {4, 2, kGridStone}, {2, 4, kGridStone}})));
}

TEST(BoardText, IgnoresExtraWhitespace) {
  EXPECT_EQ(*parse_board("  2  2\t4 / 0 # 0/0 0 8 \r"),
            make_board({{2, 2, 4}, {0, kGridStone, 0}, {0, 0, 8}}));
}

TEST(BoardText, ErrorsNameTheCauseAndPosition) {
  using testing::HasSubstr;
  EXPECT_THAT(parse_board("2 2/2 2").error().message, HasSubstr("not 2"));
  EXPECT_THAT(parse_board("2 2 2/2 2/2 2 2").error().message, HasSubstr("row 2 needs 3"));
  EXPECT_THAT(parse_board("2 2 2/2 2 2/2 2 2 2").error().message, HasSubstr("row 3 needs 3"));
  for (const std::string cell : {"3", "1", "-2", "2.0", "x", "144115188075855872", "1e99"}) {
    EXPECT_THAT(parse_board("0 0 0/0 0 " + cell + "/0 0 0").error().message,
                HasSubstr("row 2, cell 3"));
  }
}

}  // namespace
}  // namespace race2048
