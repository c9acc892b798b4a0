// An on-screen keyboard, for entering a name or an address without a physical one.
#pragma once

#include "client/ui/widgets/text_field.h"

namespace race2048::ui {

class Keypad {
 public:
  static constexpr const char* kFirstKey = "key/q";
  static constexpr Point kSize{600, 376};

  Keypad(TextField& field, Action on_done) : field_(&field), on_done_(std::move(on_done)) {}

  void draw(const Ui& ui, Rect area);

 private:
  TextField* field_;
  Action on_done_;
  bool uppercase_ = false;
};

}  // namespace race2048::ui
