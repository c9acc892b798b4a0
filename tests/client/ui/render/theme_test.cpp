#include "client/ui/render/theme.h"

#include <gtest/gtest.h>

#include "tests/client/ui/render/colour_science.h"

namespace race2048::ui {
namespace {

constexpr double kMinColourDistance = 20;

std::span<const Theme> get_readable_themes() { return std::span(get_themes()).first(3); }

TEST(ColourScience, AgreesWithKnownValuesAndFailsTheOriginalsGoldTiles) {
  EXPECT_NEAR(compute_contrast_ratio(make_rgb(0x000000), make_rgb(0xffffff)), 21, 0.01);
  EXPECT_NEAR(compute_contrast_ratio(make_rgb(0x767676), make_rgb(0xffffff)), 4.54, 0.01);
  EXPECT_LT(compute_contrast_ratio(make_rgb(0xf9f6f2), make_rgb(0xedcf72)), 3);
  EXPECT_LT(compute_colour_distance(make_rgb(0xedcf72), make_rgb(0xedcc61)), kMinColourDistance);
}

TEST(Themes, EveryTileHasReadableDigitsAndDiffersClearlyFromItsNeighbourAndFromAnEmptyCell) {
  for (const Theme& theme : get_readable_themes()) {
    for (Cell cell = 1; cell < 30; ++cell) {
      SCOPED_TRACE(testing::Message() << theme.key << ' ' << get_tile_value(cell));
      const TileColours tile = theme.get_tile_colours(cell);
      EXPECT_GE(compute_contrast_ratio(tile.foreground, tile.background), 4.5);
      EXPECT_GE(
          compute_colour_distance(tile.background, theme.get_tile_colours(cell + 1).background),
          kMinColourDistance);
      EXPECT_GE(compute_colour_distance(tile.background, theme.cells[0]), 15);
    }
  }
}

TEST(Themes, HighContrastTilesDifferForEveryKindOfColourBlindness) {
  const Theme& theme = get_themes()[2];
  for (const Matrix& vision : kColourBlindVision) {
    for (Cell cell = 1; cell < 30; ++cell) {
      EXPECT_GE(compute_colour_distance(theme.get_tile_colours(cell).background,
                                        theme.get_tile_colours(cell + 1).background, vision),
                2 * kMinColourDistance)
          << get_tile_value(cell);
    }
  }
}

}  // namespace
}  // namespace race2048::ui
