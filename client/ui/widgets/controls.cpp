#include "client/ui/widgets/controls.h"

#include <limits>
#include <utility>

namespace race2048::ui {
namespace {

bool is_focusable(const Control& control) {
  return control.parent_id.empty() && !control.pointer_only;
}

// How far two ranges are apart; 0 if they overlap.
double get_range_gap(double from, double size, double other_from, double other_size) {
  return std::max({other_from - (from + size), from - (other_from + other_size), 0.0});
}

}  // namespace

void Controls::begin_frame(std::string default_id, bool covered) {
  covered_ = covered;
  if (covered) pointer_ = {-1, -1};
  controls_.clear();
  default_id_ = std::move(default_id);
}

ControlState Controls::add(Control control) {
  const bool hovered = control.area.contains(pointer_);
  const ControlState state{!covered_ && control.id == get_focused_id(), hovered,
                           hovered && control.id == pressed_id_};
  controls_.push_back(std::move(control));
  return state;
}

bool Controls::end_frame() {
  if (focused_id_.empty() || find(focused_id_) != nullptr) return false;
  focused_id_.clear();
  return true;
}

bool Controls::handle_input(const Input& input) {
  if (const auto* pointer = std::get_if<Pointer>(&input)) return handle_pointer(*pointer);
  const auto dispatch_to = [&](const Control& control) {
    return control.on_input && control.on_input(input);
  };
  if (std::holds_alternative<Scroll>(input)) {
    return std::ranges::any_of(controls_, [&](const Control& control) {
      return control.area.contains(pointer_) && dispatch_to(control);
    });
  }
  const Control* focused = find(get_focused_id());
  return (focused != nullptr && dispatch_to(*focused)) || handle_key(get_key(input), focused);
}

const Control* Controls::find(const std::string& id) const {
  const auto found = std::ranges::find(controls_, id, &Control::id);
  return found == controls_.end() ? nullptr : &*found;
}

bool Controls::handle_pointer(const Pointer& pointer) {
  pointer_ = pointer.position;
  const auto drag = [&] {
    const Control* dragged = find(dragged_id_);
    return dragged != nullptr && dragged->on_input && dragged->on_input(pointer);
  };
  if (pointer.phase == Pointer::Phase::Move) {
    if (drag()) pressed_id_.clear();
    return false;
  }
  // A swipe that happens to stay on a button is no click.
  constexpr double kMaxClickDistance = 24;
  if (std::hypot(pointer_.x - press_position_.x, pointer_.y - press_position_.y) >
      kMaxClickDistance)
    pressed_id_.clear();
  press_position_ = pointer_;
  dragged_id_.clear();
  const Control* top = nullptr;
  for (const Control& control : controls_) {
    if (control.area.contains(pointer_)) top = &control;
  }
  const std::string pressed = std::exchange(pressed_id_, {});
  if (top == nullptr) return false;
  if (pointer.phase == Pointer::Phase::Down) {
    pressed_id_ = top->id;
    if (!top->pointer_only)
      focused_id_ = dragged_id_ = top->parent_id.empty() ? top->id : top->parent_id;
    drag();
    return true;
  }
  if (top->id != pressed) return false;
  if (top->on_activate) top->on_activate();
  return true;
}

bool Controls::handle_key(Key key, const Control* focused) {
  if (key == Key::Tab || key == Key::BackTab) {
    cycle_focus(key == Key::Tab ? 1 : -1);
    return true;
  }
  if (focused == nullptr) return false;
  if (key == Key::Enter || key == Key::Space) {
    const Control* target = focused->on_activate ? focused : find(default_id_);
    if (target != nullptr && target->on_activate) target->on_activate();
    return true;
  }
  constexpr std::pair<Key, Point> kArrows[] = {
      {Key::Up, {0, -1}}, {Key::Right, {1, 0}}, {Key::Down, {0, 1}}, {Key::Left, {-1, 0}}};
  const auto* arrow = std::ranges::find(kArrows, key, &std::pair<Key, Point>::first);
  if (arrow == std::end(kArrows)) return false;
  move_focus_toward(*focused, arrow->second);
  return true;
}

void Controls::cycle_focus(int step) {
  const auto count = std::ssize(controls_);
  const auto start =
      std::ranges::find(controls_, get_focused_id(), &Control::id) - controls_.begin();
  for (int offset = 1; offset <= count; ++offset) {
    const Control& next =
        controls_[(start + count + static_cast<ptrdiff_t>(step) * offset) % count];
    if (is_focusable(next)) return set_focus(next.id);
  }
}

void Controls::move_focus_toward(const Control& from, Point direction) {
  const Rect& source_area = from.area;
  double nearest = std::numeric_limits<double>::max();
  for (const Control& control : controls_) {
    const Rect& target_area = control.area;
    const double dx = target_area.get_centre().x - source_area.get_centre().x;
    const double dy = target_area.get_centre().y - source_area.get_centre().y;
    const double gap_x = get_range_gap(source_area.x, source_area.w, target_area.x, target_area.w);
    const double gap_y = get_range_gap(source_area.y, source_area.h, target_area.y, target_area.h);
    const auto [main_axis_gap, cross_axis_gap] =
        direction.x != 0 ? std::pair(gap_x, gap_y) : std::pair(gap_y, gap_x);
    if (!is_focusable(control) || main_axis_gap == 0 || dx * direction.x + dy * direction.y <= 0)
      continue;
    // Alignment has the highest weight; the distance between centres only breaks ties.
    const double distance =
        main_axis_gap + 4 * cross_axis_gap + (std::abs(dx) + std::abs(dy)) / 100;
    if (distance < nearest) {
      nearest = distance;
      focused_id_ = control.id;
    }
  }
}

}  // namespace race2048::ui
