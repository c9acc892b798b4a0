#include "client/ui/widgets/keypad.h"

#include <cctype>

#include "shared/base/translate.h"

namespace race2048::ui {

void Keypad::draw(const Ui& ui, Rect area) {
  constexpr double kKeyGap = 10;
  constexpr double kKeyHeight = 50;
  const Rect display = area.cut_top(56, 20);
  ui.canvas.draw_surface(display, ui.theme.card, 10);
  field_->draw_text(ui, display.inset_by(16, 0), "", true);

  const auto draw_key = [&](const Rect& key_area, const std::string& id, std::string label,
                            Action action) {
    ui.draw_button(key_area,
                   {"key/" + id, std::move(label), std::move(action), ButtonKind::OnPanel});
  };
  const auto make_input_action = [this](const Input& input) {
    return [this, input] { field_->handle_input(input); };
  };
  const double width = divide_length(area.w, 10, kKeyGap);
  for (const std::string_view row : {"1234567890", "qwertyuiop", "asdfghjkl-", "zxcvbnm.:_"}) {
    Rect line = area.cut_top(kKeyHeight, kKeyGap);
    for (const char letter : row) {
      const std::string text(1, uppercase_ ? static_cast<char>(std::toupper(letter)) : letter);
      draw_key(line.cut_left(width, kKeyGap), {letter}, text, make_input_action(TextEvent{text}));
    }
  }
  Rect line = area.cut_top(kKeyHeight + 10);
  const auto cut_key_area = [&](int count) {
    return line.cut_left(count * (width + kKeyGap) - kKeyGap, kKeyGap);
  };
  draw_key(cut_key_area(2), "case", uppercase_ ? "abc" : "ABC",
           [this] { uppercase_ = !uppercase_; });
  draw_key(cut_key_area(3), "space", tr("Space"), make_input_action(TextEvent{" "}));
  draw_key(cut_key_area(2), "erase", "⌫", make_input_action(KeyPress{Key::Backspace}));
  ui.draw_button(line, {"key/done", tr("Done"), on_done_, ButtonKind::Primary});
}

}  // namespace race2048::ui
