#include "client/screens/lobby/chat_panel.h"

#include <ranges>

namespace race2048::client {

void draw_chat(const ui::Ui& ui, ui::Rect area, const ChatLog& chat, size_t skip_count) {
  constexpr double kFontSize = 15;
  constexpr double kLineHeight = 21;
  const std::vector<const ChatLog::Line*> lines = chat.get_visible_lines();
  for (const ChatLog::Line* line : lines | std::views::reverse | std::views::drop(skip_count)) {
    if (area.h < kLineHeight) return;
    const pb::Player& player = line->chat.player();
    if (line->kind != ChatLog::Line::Kind::Message) {
      const std::string text = line->format_text();
      const ui::TextStyle style = ui.get_muted_style(kFontSize);
      const double height =
          std::max(kLineHeight, ui.canvas.measure_paragraph_height(text, area.w, style));
      if (area.h < height) return;
      ui.canvas.draw_paragraph(text, area.cut_bottom(height), style);
      continue;
    }
    const double name = std::min(
        ui.canvas.measure_text(player.name(), ui.get_bold_style(kFontSize)), area.w * 0.35);
    const double height = ui.canvas.measure_paragraph_height(line->chat.text(), area.w - name - 24,
                                                             ui.get_body_style(kFontSize));
    ui.canvas.set_clip(area);
    ui::Rect block = area.cut_bottom(height);
    ui::Rect first{block.x, block.y, block.w, kLineHeight};
    ui.canvas.draw_disc(first.cut_left(10, 6).get_centre(), 10,
                        ui.theme.get_player_colour(player.colour()));
    ui.canvas.draw_text(player.name(), first.cut_left(name), ui.get_bold_style(kFontSize));
    block.cut_left(name + 24);
    ui.canvas.draw_paragraph(line->chat.text(), block, ui.get_body_style(kFontSize));
    ui.canvas.set_clip(std::nullopt);
  }
}

}  // namespace race2048::client
