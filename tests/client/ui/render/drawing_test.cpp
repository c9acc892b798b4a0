#include <gmock/gmock.h>

#include "client/ui/render/board_view.h"
#include "client/ui/render/painter.h"
#include "tests/support/boards.h"

namespace race2048::ui {
namespace {

using namespace std::chrono_literals;

constexpr Rect kSquare{20, 20, 400, 400};

// A software renderer with no window.
struct OffscreenRenderer {
  explicit OffscreenRenderer(Fonts& fonts) : painter(*renderer, fonts) {}

  std::string read_pixels() const {
    SDL_RenderFlush(renderer.get());
    return {static_cast<const char*>(surface->pixels),
            static_cast<size_t>(surface->pitch) * surface->h};
  }

  Surface surface = make_surface(960, 620);
  Owned<SDL_Renderer, SDL_DestroyRenderer> renderer{SDL_CreateSoftwareRenderer(surface.get())};
  Painter painter;
};

class Drawing : public testing::Test {
 protected:
  Canvas make_canvas() const { return {*fonts_, get_themes().front(), 960, 620}; }

  Canvas draw_board(const BoardView& board) const {
    Canvas canvas = make_canvas();
    board.draw(canvas, kSquare);
    return canvas;
  }

  static std::vector<DrawCommand> find_labels(const Canvas& canvas, const std::string& text) {
    std::vector<DrawCommand> commands = canvas.get_display_list().commands;
    std::erase_if(commands, [&](const DrawCommand& command) { return command.text != text; });
    return commands;
  }

  std::unique_ptr<Fonts> fonts_ = std::move(*Fonts::open());
};

TEST_F(Drawing, TilesSlideForATenthOfASecondThenPopAndAppearAndComeToRest) {
  BoardView board;
  board.animate_slide(make_board({{2, 0, 2}, {0, 0, 0}, {0, 0, 0}}), Direction::Left);
  board.set_board(make_board({{4, 0, 0}, {0, 0, 0}, {0, 0, 8}}));
  const int start = find_labels(draw_board(board), "2").at(1).box.x;
  board.update(91ms);  // The animation starts at 8 ms.
  EXPECT_LT(find_labels(draw_board(board), "2").at(1).box.x, start - 200);
  EXPECT_TRUE(find_labels(draw_board(board), "4").empty() &&
              find_labels(draw_board(board), "8").empty());

  board.update(41ms);
  const Canvas popping = draw_board(board);
  EXPECT_TRUE(find_labels(popping, "2").empty());
  EXPECT_TRUE(popping.get_redraw_request());
  board.update(100ms);
  const Canvas resting = draw_board(board);
  EXPECT_GT(find_labels(popping, "4").at(0).font.pixels,
            find_labels(resting, "4").at(0).font.pixels);
  EXPECT_LT(find_labels(popping, "8").at(0).font.pixels,
            find_labels(resting, "8").at(0).font.pixels);
  EXPECT_FALSE(resting.get_redraw_request());
}

TEST_F(Drawing, ASlideHasMovedInItsFirstFrameAndABigMergeBursts) {
  const Board before = make_board({{0, 0, 0}, {64, 0, 64}, {0, 0, 0}});
  BoardView board;
  board.set_board(before);
  board.update(1s);
  const Canvas resting = draw_board(board);
  board.animate_slide(before, Direction::Left);
  EXPECT_LT(find_labels(draw_board(board), "64").at(1).box.x,
            find_labels(resting, "64").at(1).box.x - 20);
  board.update(150ms);
  EXPECT_GT(draw_board(board).get_display_list().commands.size(),
            resting.get_display_list().commands.size() + 10);
}

TEST_F(Drawing, OnATwiceAsDenseDisplayTextIsRenderedTwiceAsLargeNotStretched) {
  Canvas normal(*fonts_, get_themes().front(), 1280, 720);
  Canvas dense(*fonts_, get_themes().front(), 2560, 1440);
  for (Canvas* canvas : {&normal, &dense}) canvas->draw_text("sharp", kSquare, {.size = 18});
  EXPECT_EQ(dense.get_bounds().w, normal.get_bounds().w);
  EXPECT_EQ(find_labels(dense, "sharp").at(0).font.pixels, 36);
  EXPECT_EQ(find_labels(dense, "sharp").at(0).box.x, 2 * find_labels(normal, "sharp").at(0).box.x);
}

TEST_F(Drawing, FastPlayCutsShortTheSlideBeforeAndShortensTheNext) {
  BoardView board;
  board.animate_slide(make_board({{2, 0, 2}, {0, 0, 0}, {0, 0, 0}}), Direction::Left);
  board.update(10ms);
  board.animate_slide(make_board({{4, 0, 0}, {0, 0, 0}, {0, 0, 0}}), Direction::Down);
  EXPECT_TRUE(find_labels(draw_board(board), "2").empty());
  board.update(25ms);
  EXPECT_EQ(find_labels(draw_board(board), "4").size(), 1);
  EXPECT_FALSE(draw_board(board).get_redraw_request());
}

TEST_F(Drawing, PaintingOnlyWhatChangedGivesTheSamePixelsAsPaintingEverything) {
  BoardView board;
  board.animate_slide(make_board({{2, 0, 2}, {0, 16, 0}, {0, 0, 1024}}), Direction::Left);
  OffscreenRenderer running(*fonts_);
  for (int frame = 0; frame < 8; ++frame, board.update(35ms)) {
    const Canvas canvas = draw_board(board);
    OffscreenRenderer fresh(*fonts_);
    fresh.painter.paint_frame(canvas.get_display_list());
    running.painter.paint_frame(canvas.get_display_list());
    ASSERT_TRUE(running.read_pixels() == fresh.read_pixels()) << frame;
  }
  EXPECT_FALSE(running.painter.paint_frame(draw_board(board).get_display_list()));
}

TEST_F(Drawing, ThePictureComesBackAfterTheRendererLosesIt) {
  Canvas canvas = make_canvas();
  draw_tile(canvas, 11, kSquare);
  OffscreenRenderer renderer(*fonts_);
  renderer.painter.paint_frame(canvas.get_display_list());
  const std::string before = renderer.read_pixels();
  SDL_FillRect(renderer.surface.get(), nullptr, 0);
  renderer.painter.reset();
  renderer.painter.paint_frame(canvas.get_display_list());
  EXPECT_TRUE(renderer.read_pixels() == before);
}

TEST_F(Drawing, EveryTilesLabelFitsItsTile) {
  for (Cell cell = 1; cell <= 30; ++cell) {
    Canvas canvas = make_canvas();
    draw_tile(canvas, cell, {100, 100, 120, 120});
    EXPECT_LE(find_labels(canvas, std::to_string(get_tile_value(cell))).at(0).box.w, 112)
        << int{cell};
  }
}

TEST_F(Drawing, CharactersThatTheUsualFontLacksAreRealGlyphsNotBoxes) {
  std::set<std::string> pictures;
  for (const char* text : {"张", "伟", "さ", "く", "김", "민", "अ", "क", "ก", "ข"}) {
    Canvas canvas = make_canvas();
    canvas.draw_text(text, kSquare, {.size = 30});
    OffscreenRenderer renderer(*fonts_);
    renderer.painter.paint_frame(canvas.get_display_list());
    pictures.insert(renderer.read_pixels());
  }
  EXPECT_EQ(pictures.size(), 10);
}

TEST_F(Drawing, LongTextIsElidedOrWrappedWithinItsArea) {
  Canvas canvas = make_canvas();
  EXPECT_LE(canvas.draw_text("さくら and a very long name", {0, 0, 100, 30}, {}), 100);
  EXPECT_THAT(canvas.get_display_list().commands.back().text, testing::EndsWith("…"));
  canvas.draw_paragraph("one two three four five six", {0, 100, 120, 100}, {});
  EXPECT_EQ(find_labels(canvas, "one two three").size(), 1);
  EXPECT_EQ(find_labels(canvas, "four five six").size(), 1);
}

}  // namespace
}  // namespace race2048::ui
