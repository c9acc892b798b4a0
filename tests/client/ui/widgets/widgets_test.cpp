#include <gtest/gtest.h>

#include "client/ui/widgets/list_view.h"
#include "client/ui/widgets/text_field.h"

namespace race2048::ui {
namespace {

class Widgets : public testing::Test {
 protected:
  Canvas draw_frame(const std::function<void(const Ui&)>& draw) {
    Canvas canvas(*fonts_, get_themes().front(), 1280, 720);
    controls_.begin_frame("it");
    draw({canvas, controls_});
    return canvas;
  }

  Canvas draw_field(TextField& field) {
    return draw_frame([&](const Ui& ui) {
      field.draw(ui, {0, 0, 400, 48}, {"it", "", [this] { ++submit_count_; }});
    });
  }

  void drag_pointer(Point from, Point to) {
    controls_.handle_input(Pointer{Pointer::Phase::Down, from});
    controls_.handle_input(Pointer{Pointer::Phase::Move, to});
    controls_.handle_input(Pointer{Pointer::Phase::Up, to});
  }

  std::unique_ptr<Fonts> fonts_ = std::move(*Fonts::open());
  Controls controls_;
  int submit_count_ = 0;
};

TEST_F(Widgets, AFieldReplacesItsPrefillThenEditsByCharacterWithinItsLimit) {
  TextField field("prefilled", 4);
  field.handle_input(TextEvent{"さ\nら"});
  field.handle_input(KeyPress{Key::Left});
  field.handle_input(TextEvent{"くくくく"});
  EXPECT_EQ(field.get_text(), "さくくら");
  field.handle_input(KeyPress{Key::Backspace});
  field.handle_input(KeyPress{Key::Home});
  field.handle_input(KeyPress{Key::Delete});
  EXPECT_EQ(field.get_text(), "くら");
}

TEST_F(Widgets, AFieldSelectsWithShiftOrADrag) {
  TextField field("one two", 24);
  field.handle_input(KeyPress{Key::End});
  for (int count = 0; count < 3; ++count)
    field.handle_input(KeyPress{.key = Key::Left, .shift = true});
  EXPECT_EQ(field.get_selection(), "two");
  field.handle_input(TextEvent{"six"});
  const Canvas canvas = draw_field(field);
  drag_pointer({2, 20}, {16.0 + fonts_->measure_text("one", {18}), 20});
  EXPECT_EQ(field.get_selection(), "one");
  field.handle_input(KeyPress{Key::Cut});
  EXPECT_EQ(field.get_text(), " six");
}

TEST_F(Widgets, AnInputMethodsTextShowsInPlaceAndCountsOnlyOnceItIsCommitted) {
  TextField field("old", 24);
  field.handle_input(ImeEvent{"zhang"});
  const Canvas canvas = draw_field(field);
  EXPECT_EQ(canvas.get_display_list().commands.back().text, "zhang");
  EXPECT_GT(canvas.get_caret().value().x, 50);
  controls_.handle_input(KeyPress{Key::Enter});
  EXPECT_EQ(submit_count_, 0);
  EXPECT_EQ(field.get_text(), "");
  controls_.handle_input(TextEvent{"张"});
  controls_.handle_input(KeyPress{Key::Enter});
  EXPECT_EQ(submit_count_, 1);
  EXPECT_EQ(field.get_text(), "张");
}

TEST_F(Widgets, AListScrollsByWheelDragAndKeysAndADragOpensNothing) {
  ListView view;
  std::vector<size_t> opened;
  const auto get_end_of_view = [&] {
    draw_frame([&](const Ui& ui) {
      view.draw(ui, {0, 0, 200, 200},
                {"it", 50, 50, 0, [](size_t, Rect, RowState) {},
                 [&](size_t row) { opened.push_back(row); }});
    });
    return view.get_visible_end();
  };
  EXPECT_EQ(get_end_of_view(), 4);
  drag_pointer({10, 190}, {10, 80});
  EXPECT_EQ(get_end_of_view(), 6);
  controls_.handle_input(Scroll{3});
  EXPECT_EQ(get_end_of_view(), 9);
  controls_.handle_input(KeyPress{Key::End});
  EXPECT_EQ(get_end_of_view(), 50);
  controls_.handle_input(KeyPress{Key::Enter});
  EXPECT_EQ(opened, std::vector<size_t>{49});
}

}  // namespace
}  // namespace race2048::ui
