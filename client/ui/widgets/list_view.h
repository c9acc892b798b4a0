// Rows of equal height that scroll, with one of them selected.
#pragma once

#include <functional>
#include <string>

#include "client/ui/widgets/widgets.h"

namespace race2048::ui {

struct RowState {
  bool selected = false;
  ControlState control;  // `focused` if it is selected and the list has the focus.
};

struct List {
  std::string id;
  size_t count = 0;
  double row_height = 50;
  double gap = 0;
  std::function<void(size_t index, Rect area, RowState state)> draw_row;
  std::function<void(size_t index)> on_open;  // A click or Enter. Without it, a click selects.
};

class ListView {
 public:
  void draw(const Ui& ui, const Rect& area, const List& list);

  size_t get_selected_index() const { return selected_index_; }
  void select_row(size_t index);
  size_t get_visible_begin() const { return first_visible_index_; }
  // One past the last visible row.
  size_t get_visible_end() const { return first_visible_index_ + visible_row_count_; }

 private:
  bool handle_input(const Input& input, size_t count);

  bool handle_drag(const Pointer& pointer, size_t count);

  double pitch_ = 1;
  double drag_origin_y_ = 0;
  size_t selected_index_ = 0;
  size_t first_visible_index_ = 0;
  size_t visible_row_count_ = 1;
  bool scroll_to_selection_ = false;
};

}  // namespace race2048::ui
