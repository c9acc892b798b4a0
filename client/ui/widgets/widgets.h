// Buttons, choices and labels. Each call draws the widget and declares its control.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "client/ui/render/canvas.h"
#include "client/ui/widgets/controls.h"

namespace race2048::ui {

enum class ButtonKind : uint8_t { Primary, OnPage, OnPanel };

struct Button {
  std::string id;
  std::string label;
  Action action;
  ButtonKind kind = ButtonKind::OnPage;
  std::string note;           // In small type after the label.
  bool pointer_only = false;  // Skipped by keyboard focus, when a shortcut exists.
};

struct Choice {
  std::string id;
  std::vector<std::string> labels;
  size_t selected_index = 0;
  std::function<void(size_t)> on_select;  // If empty, the control is read-only.
};

struct Hint {
  std::string key;
  std::string button;  // On a gamepad; empty if it has none.
  std::string description;
  Action action;  // For a click.
};

struct Ui {
  Canvas& canvas;
  Controls& controls;
  const Theme& theme = canvas.get_theme();

  TextStyle get_body_style(double size = 18) const { return {size, false, theme.text}; }
  TextStyle get_bold_style(double size = 18) const { return {size, true, theme.text}; }
  TextStyle get_muted_style(double size = 15) const { return {size, false, theme.muted}; }

  // Returns the area inside its padding.
  Rect draw_panel(const Rect& area, double padding = 20) const;
  void draw_caption(std::string_view uppercase_text, const Rect& area,
                    Align align = Align::Left) const;
  // Cuts its own width off the left of `line`.
  void draw_tag(std::string_view uppercase_text, Rect& line) const;
  void draw_focus_ring(const Rect& area, double radius) const;

  void draw_button(const Rect& area, Button button) const;
  // Cuts the width of each off the left of `line`.
  void draw_buttons(Rect& line, const std::vector<Button>& buttons) const;
  double measure_button_width(const Button& button, double height) const;
  // Draws without declaring a control, for a row that is itself the control.
  void draw_button_face(const Rect& area, const Button& button, ControlState state) const;

  double measure_choice_width(const Choice& choice) const;
  // Cuts its own width off that side of `line`.
  void draw_choice(Rect& line, const Choice& choice, Align side = Align::Left) const;

  void draw_hints(Rect line, std::span<const Hint> hints, bool gamepad) const;
};

}  // namespace race2048::ui
