#include "client/ui/widgets/list_view.h"

#include <utility>

namespace race2048::ui {

void ListView::draw(const Ui& ui, const Rect& area, const List& list) {
  if (list.count == 0) return;
  const double pitch = pitch_ = list.row_height + list.gap;
  visible_row_count_ = std::clamp<size_t>(
      static_cast<size_t>(std::max(0.0, area.h + list.gap) / pitch), 1, list.count);
  selected_index_ = std::min(selected_index_, list.count - 1);
  if (std::exchange(scroll_to_selection_, false)) {
    first_visible_index_ = std::clamp(
        first_visible_index_,
        selected_index_ + 1 - std::min(selected_index_ + 1, visible_row_count_), selected_index_);
  }
  first_visible_index_ = std::min(first_visible_index_, list.count - visible_row_count_);

  const auto open = [this, on_open = list.on_open](size_t index) {
    select_row(index);
    if (on_open) on_open(index);
  };
  const Rect rows{area.x, area.y, area.w,
                  static_cast<double>(visible_row_count_) * pitch - list.gap};
  const auto on_input = [this, count = list.count](const Input& input) {
    return handle_input(input, count);
  };
  const Action open_selected =
      list.on_open ? Action(std::bind_front(open, selected_index_)) : Action();
  const bool focused = ui.controls.add({list.id, rows, open_selected, on_input}).focused;

  Rect rest = rows;
  std::optional<Rect> ring;
  for (size_t index = first_visible_index_; index < get_visible_end(); ++index) {
    const Rect row = rest.cut_top(list.row_height, list.gap);
    RowState state{index == selected_index_,
                   ui.controls.add({.id = list.id + "/" + std::to_string(index),
                                    .area = row,
                                    .on_activate = std::bind_front(open, index),
                                    .parent_id = list.id})};
    state.control.focused = focused && state.selected;
    if (state.control.focused) ring = row.inset_by(2);
    list.draw_row(index, row, state);
  }
  if (ring) ui.draw_focus_ring(*ring, 7);

  if (visible_row_count_ == list.count) return;
  const double thumb = std::max(
      24.0, rows.h * static_cast<double>(visible_row_count_) / static_cast<double>(list.count));
  const double scroll_fraction = static_cast<double>(first_visible_index_) /
                                 static_cast<double>(list.count - visible_row_count_);
  ui.canvas.fill_rect({rows.get_right() + 8, rows.y + scroll_fraction * (rows.h - thumb), 5, thumb},
                      ui.theme.muted.with_opacity(0.5), 2);
}

void ListView::select_row(size_t index) {
  selected_index_ = index;
  scroll_to_selection_ = true;
}

bool ListView::handle_drag(const Pointer& pointer, size_t count) {
  if (pointer.phase == Pointer::Phase::Down) drag_origin_y_ = pointer.position.y;
  const auto rows = static_cast<int>((drag_origin_y_ - pointer.position.y) / pitch_);
  drag_origin_y_ -= rows * pitch_;
  return rows != 0 && handle_input(Scroll{rows}, count);
}

bool ListView::handle_input(const Input& input, size_t count) {
  if (const auto* pointer = std::get_if<Pointer>(&input)) return handle_drag(*pointer, count);
  const auto offset_index = [&](size_t from, ptrdiff_t delta) -> size_t {
    return std::clamp<ptrdiff_t>(static_cast<ptrdiff_t>(from) + delta, 0,
                                 static_cast<ptrdiff_t>(count) - 1);
  };
  if (const auto* scroll = std::get_if<Scroll>(&input)) {
    first_visible_index_ = offset_index(first_visible_index_, scroll->rows);
    return true;
  }
  const auto page = static_cast<ptrdiff_t>(visible_row_count_);
  const auto all = static_cast<ptrdiff_t>(count);
  const std::pair<Key, ptrdiff_t> steps[] = {{Key::Up, -1},        {Key::Down, 1},
                                             {Key::PageUp, -page}, {Key::PageDown, page},
                                             {Key::Home, -all},    {Key::End, all}};
  for (const auto& [key, step] : steps) {
    // At either end the key is not consumed, so that it moves the focus.
    if (key != get_key(input) || offset_index(selected_index_, step) == selected_index_) continue;
    select_row(offset_index(selected_index_, step));
    return true;
  }
  return false;
}

}  // namespace race2048::ui
