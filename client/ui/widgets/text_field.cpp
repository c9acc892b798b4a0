#include "client/ui/widgets/text_field.h"

#include "client/ui/platform/shell.h"
#include "shared/base/overloaded.h"
#include "shared/wire/text.h"

namespace race2048::ui {
namespace {

void draw_keyboard_icon(const Ui& ui, Point centre, Colour colour) {
  ui.canvas.draw_outline(Rect::from_centre(centre, 26, 18), colour, 4, 1.5);
  for (const double dx : {-6.0, 0.0, 6.0}) {
    ui.canvas.fill_rect(Rect::from_centre({centre.x + dx, centre.y - 2.5}, 3, 3), colour);
  }
  ui.canvas.fill_rect(Rect::from_centre({centre.x, centre.y + 3.5}, 14, 2), colour);
}

}  // namespace

TextField::TextField(std::string_view text, size_t max_length)
    : text_(to_code_points(text)), max_length_(max_length), caret_(text_.size()) {}

std::string TextField::get_text() const { return to_utf8(text_); }

std::string TextField::get_selection() const {
  return to_utf8(text_.substr(get_selection_start(), get_selection_size()));
}

void TextField::draw(const Ui& ui, const Rect& area, const FieldSetup& setup) {
  const auto on_input = [this, setup](const Input& input) {
    const auto* press = std::get_if<KeyPress>(&input);
    // A gamepad has nothing to type with, and its directions are for leaving the field.
    if (press != nullptr && press->key == Key::Enter) {
      if (ime_text_.empty()) (press->gamepad ? setup.on_keypad : setup.on_enter)();
      return true;
    }
    return (press == nullptr || !press->gamepad) && handle_input(input);
  };
  const bool focused = ui.controls.add({setup.id, area, {}, on_input}).focused;
  ui.canvas.draw_surface(area, ui.theme.card, 10);
  if (focused) ui.draw_focus_ring(area, 10);
  if (!focused) ime_text_.clear();

  Rect line = area;
  const Rect icon = line.cut_right(50);
  const bool hovered = ui.controls
                           .add({.id = setup.id + "/keypad",
                                 .area = icon,
                                 .on_activate = setup.on_keypad,
                                 .pointer_only = true})
                           .hovered;
  draw_keyboard_icon(ui, icon.get_centre(), hovered ? ui.theme.accent : ui.theme.muted);
  line.cut_left(16);
  draw_text(ui, line, setup.placeholder, focused);
}

void TextField::draw_text(const Ui& ui, const Rect& line, std::string_view placeholder,
                          bool active) {
  Canvas& canvas = ui.canvas;
  const TextStyle style = ui.get_body_style(line.h >= 52 ? 22 : 18);
  const std::string before = to_utf8(text_.substr(0, caret_));
  const std::string displayed_text = before + ime_text_ + to_utf8(text_.substr(caret_));
  if (displayed_text.empty()) canvas.draw_text(placeholder, line, ui.get_muted_style(style.size));

  const double width = canvas.measure_text(displayed_text, style);
  const double caret = canvas.measure_text(before + ime_text_, style);
  scroll_ = std::clamp(std::min(scroll_, std::max(0.0, width - line.w)), caret - line.w, caret);
  const Rect box =
      Rect{line.x - scroll_, line.y, width, line.h}.make_centred(width, style.size * 1.35);
  caret_offsets_.clear();
  for (size_t index = 0; index <= text_.size(); ++index) {
    caret_offsets_.push_back(box.x + canvas.measure_text(to_utf8(text_.substr(0, index)), style));
  }

  canvas.set_clip(line.inset_by(-3, 0));
  if (active) {
    const double start = caret_offsets_[get_selection_start()];
    const double end = caret_offsets_[get_selection_start() + get_selection_size()];
    canvas.fill_rect({start, box.y, end - start, box.h}, ui.theme.accent.with_opacity(0.25), 2);
    canvas.fill_rect(
        {caret_offsets_[caret_], box.get_bottom() - 2, box.x + caret - caret_offsets_[caret_], 2},
        ui.theme.text);
    const Rect bar{box.x + caret, box.y, 2, box.h};
    canvas.fill_rect(bar, ui.theme.accent);
    canvas.enable_text_input(bar);
  }
  canvas.draw_text(displayed_text, box, style);
  canvas.set_clip(std::nullopt);
}

bool TextField::handle_input(const Input& input) {
  return std::visit(Overloaded{[&](const KeyPress& press) { return handle_key(press); },
                               [&](const TextEvent& typed) {
                                 ime_text_.clear();
                                 replace_selection(typed.text);
                                 return true;
                               },
                               [&](const ImeEvent& composing) {
                                 if (!composing.text.empty()) replace_selection("");
                                 ime_text_ =
                                     get_printable_prefix(composing.text, composing.text.size());
                                 return true;
                               },
                               [&](const Pointer& pointer) {
                                 handle_pointer(pointer);
                                 return true;
                               },
                               [](const auto&) { return false; }},
                    input);
}

void TextField::replace_selection(std::string_view new_text) {
  const size_t start = get_selection_start();
  text_.erase(start, get_selection_size());
  const std::u32string added =
      to_code_points(get_printable_prefix(new_text, max_length_ - text_.size()));
  text_.insert(start, added);
  anchor_ = caret_ = start + added.size();
}

bool TextField::handle_key(const KeyPress& press) {
  if (!ime_text_.empty()) return true;  // The input method handles keys.
  switch (press.key) {
    case Key::Space:  // The character arrives as a TextEvent.
      return true;
    case Key::SelectAll:
      anchor_ = 0;
      caret_ = text_.size();
      return true;
    case Key::Copy:
    case Key::Cut:
      if (get_selection_size() > 0) copy_to_clipboard(get_selection());
      if (press.key == Key::Cut) replace_selection("");
      return true;
    case Key::Backspace:
    case Key::Delete:
      if (get_selection_size() == 0) {
        move_caret({.key = press.key == Key::Delete ? Key::Right : Key::Left, .shift = true});
      }
      replace_selection("");
      return true;
    default:
      return move_caret(press);
  }
}

bool TextField::move_caret(const KeyPress& press) {
  const bool collapses = get_selection_size() > 0 && !press.shift;
  if (press.key == Key::Left && !text_.empty()) {
    caret_ = collapses ? get_selection_start() : std::max<size_t>(caret_, 1) - 1;
  } else if (press.key == Key::Right && !text_.empty()) {
    caret_ = collapses ? get_selection_start() + get_selection_size()
                       : std::min(caret_ + 1, text_.size());
  } else if (press.key == Key::Home || press.key == Key::End) {
    caret_ = press.key == Key::Home ? 0 : text_.size();
  } else {
    return false;
  }
  if (!press.shift) anchor_ = caret_;
  return true;
}

void TextField::handle_pointer(const Pointer& pointer) {
  const auto nearest = std::ranges::min_element(
      caret_offsets_, {}, [&](double edge) { return std::abs(edge - pointer.position.x); });
  caret_ = std::min<size_t>(nearest - caret_offsets_.begin(), text_.size());
  if (pointer.phase == Pointer::Phase::Down) anchor_ = caret_;
}

}  // namespace race2048::ui
