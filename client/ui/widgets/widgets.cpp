#include "client/ui/widgets/widgets.h"

namespace race2048::ui {
namespace {

constexpr double kRadius = 10;
constexpr double kChoiceTextSize = 16;
constexpr double kChoicePadding = 13;
constexpr double kChoiceBorder = 3;

double get_label_size(double button_height) { return button_height >= 52 ? 21 : 18; }
std::string format_button_note(const Button& button) {
  return button.note.empty() ? "" : "  ·  " + button.note;
}

bool step_choice(const Choice& choice, Key key) {
  const bool moves_back = key == Key::Left && choice.selected_index > 0;
  const bool moves_forward = key == Key::Right && choice.selected_index + 1 < choice.labels.size();
  if (moves_back || moves_forward)
    choice.on_select(moves_back ? choice.selected_index - 1 : choice.selected_index + 1);
  return moves_back || moves_forward;
}

}  // namespace

Rect Ui::draw_panel(const Rect& area, double padding) const {
  canvas.draw_surface(area, theme.panel, 14);
  return area.inset_by(padding);
}

void Ui::draw_caption(std::string_view uppercase_text, const Rect& area, Align align) const {
  canvas.draw_text(uppercase_text, area, {13, true, theme.muted, align});
}

void Ui::draw_tag(std::string_view uppercase_text, Rect& line) const {
  const TextStyle style = get_bold_style(12).with_alignment(Align::Centre);
  const double width = canvas.measure_text(uppercase_text, style) + 14;
  const Rect area = line.cut_left(width, 6).make_centred(width, 20);
  canvas.fill_rect(area, theme.control, 5);
  canvas.draw_text(uppercase_text, area, style);
}

void Ui::draw_focus_ring(const Rect& area, double radius) const {
  canvas.draw_outline(area.inset_by(-6), theme.text, radius + 6, 3);
}

void Ui::draw_button(const Rect& area, Button button) const {
  const ControlState state = controls.add({.id = button.id,
                                           .area = area,
                                           .on_activate = std::move(button.action),
                                           .pointer_only = button.pointer_only});
  draw_button_face(area, button, state);
  if (state.focused) draw_focus_ring(area, kRadius);
}

void Ui::draw_buttons(Rect& line, const std::vector<Button>& buttons) const {
  for (const Button& each : buttons)
    draw_button(line.cut_left(measure_button_width(each, line.h), 14), each);
}

double Ui::measure_button_width(const Button& button, double height) const {
  return canvas.measure_text(button.label, get_bold_style(get_label_size(height))) +
         canvas.measure_text(format_button_note(button), get_bold_style(15)) + 40;
}

void Ui::draw_button_face(const Rect& area, const Button& button, ControlState state) const {
  const bool primary = button.kind == ButtonKind::Primary;
  const Colour face = primary                             ? theme.accent
                      : button.kind == ButtonKind::OnPage ? theme.panel
                                                          : theme.control;
  const double shade = state.pressed ? 0.2 : state.hovered ? 0.1 : 0;
  canvas.draw_surface(area, face.blend_with(theme.text, shade), kRadius);

  const TextStyle label{get_label_size(area.h), true, primary ? theme.on_accent : theme.text};
  const TextStyle note{15, true, primary ? theme.on_accent : shade > 0 ? theme.text : theme.muted};
  const double width = measure_button_width(button, area.h) - 40;
  const bool has_room_for_note = width <= area.w - 12;
  if (!has_room_for_note) {
    canvas.draw_text(button.label, area.inset_by(6, 0), label.with_alignment(Align::Centre));
    return;
  }
  Rect line = area.make_centred(width, area.h);
  line.cut_left(canvas.draw_text(button.label, line, label));
  line.y += (label.size - note.size) * 0.35;  // Onto the label's baseline.
  canvas.draw_text(format_button_note(button), line, note);
}

double Ui::measure_choice_width(const Choice& choice) const {
  double width = 2 * kChoiceBorder;
  for (const std::string& label : choice.labels) {
    width += canvas.measure_text(label, get_bold_style(kChoiceTextSize)) + 2 * kChoicePadding;
  }
  return width;
}

void Ui::draw_choice(Rect& line, const Choice& choice, Align side) const {
  const double width = measure_choice_width(choice);
  const Rect area = side == Align::Right ? line.cut_right(width, 12) : line.cut_left(width, 12);
  canvas.draw_surface(area, theme.control, kRadius);
  if (choice.on_select) {
    const auto on_input = [choice](const Input& input) {
      return step_choice(choice, get_key(input));
    };
    if (controls.add({choice.id, area, {}, on_input}).focused) draw_focus_ring(area, kRadius);
  }

  Rect rest = area.inset_by(kChoiceBorder);
  for (size_t index = 0; index < choice.labels.size(); ++index) {
    const std::string& label = choice.labels[index];
    const Rect segment = rest.cut_left(canvas.measure_text(label, get_bold_style(kChoiceTextSize)) +
                                       2 * kChoicePadding);
    const bool is_selected = index == choice.selected_index;
    ControlState state;
    if (choice.on_select) {
      state = controls.add({.id = choice.id + "/" + label,
                            .area = segment,
                            .on_activate = std::bind_front(choice.on_select, index),
                            .parent_id = choice.id});
    }
    if (is_selected || state.hovered) {
      canvas.fill_rect(segment, theme.control.blend_with(theme.selected, is_selected ? 1 : 0.4),
                       kRadius - kChoiceBorder);
    }
    const bool dimmed = !is_selected && !choice.on_select;
    canvas.draw_text(
        label, segment,
        {kChoiceTextSize, is_selected, dimmed ? theme.muted : theme.text, Align::Centre});
  }
}

void Ui::draw_hints(Rect line, std::span<const Hint> hints, bool gamepad) const {
  const TextStyle key_style{14, true, theme.muted, Align::Centre};
  for (const Hint& hint : hints) {
    const std::string& key = gamepad ? hint.button : hint.key;
    if (key.empty()) continue;
    const double key_width = canvas.measure_text(key, key_style) + 14;
    Rect area = line.cut_left(
        key_width + 6 + canvas.measure_text(hint.description, get_muted_style(14)), 20);
    ControlState state;
    if (hint.action) {
      state = controls.add({.id = "hint/" + hint.description,
                            .area = area,
                            .on_activate = hint.action,
                            .pointer_only = true});
    }
    const Rect cap = area.cut_left(key_width, 6).make_centred(key_width, 23);
    canvas.fill_rect(cap, theme.control, 5);
    canvas.draw_text(key, cap, key_style);
    canvas.draw_text(hint.description, area,
                     state.hovered ? get_body_style(14) : get_muted_style(14));
  }
}

}  // namespace race2048::ui
