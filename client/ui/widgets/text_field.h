// One line of editable text, with a selection, the clipboard and input methods.
#pragma once

#include <string>
#include <vector>

#include "client/ui/widgets/widgets.h"

namespace race2048::ui {

struct FieldSetup {
  std::string id;
  std::string placeholder;
  Action on_enter;
  Action on_keypad;  // Opens the on-screen keyboard, for a mouse, a finger or a gamepad.
};

class TextField {
 public:
  // Prefilled text starts selected, so that typing replaces it.
  TextField(std::string_view text, size_t max_length);

  std::string get_text() const;
  std::string get_selection() const;
  void draw(const Ui& ui, const Rect& area, const FieldSetup& setup);
  // Draws without declaring a control.
  void draw_text(const Ui& ui, const Rect& line, std::string_view placeholder, bool active);
  bool handle_input(const Input& input);

 private:
  size_t get_selection_start() const { return std::min(anchor_, caret_); }
  size_t get_selection_size() const { return std::max(anchor_, caret_) - get_selection_start(); }
  void replace_selection(std::string_view new_text);
  bool handle_key(const KeyPress& press);
  bool move_caret(const KeyPress& press);
  void handle_pointer(const Pointer& pointer);

  std::u32string text_;
  size_t max_length_;
  size_t anchor_ = 0;  // The selection's other end.
  size_t caret_;
  std::string ime_text_;
  double scroll_ = 0;
  std::vector<double> caret_offsets_;  // The x of each caret position, as last drawn.
};

}  // namespace race2048::ui
