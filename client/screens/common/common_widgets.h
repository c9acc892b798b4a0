// Widgets that several screens share.
#pragma once

#include <string>

#include "client/ui/widgets/widgets.h"
#include "proto/protocol.pb.h"
#include "shared/base/translate.h"

namespace race2048::client {

inline constexpr const char* kArrows = "← ↑ ↓ →";
inline constexpr double kLabelWidth = 112;

constexpr const char* get_arrow_symbol(Direction direction) {
  return std::array{"↑", "→", "↓", "←"}[static_cast<size_t>(direction)];
}

// Takes the height of `area`.
void draw_logo(const ui::Ui& ui, ui::Rect area);

// Cuts the page's heading off its top, and returns what is left of that line.
ui::Rect draw_heading(const ui::Ui& ui, ui::Rect& page, std::string_view title,
                      std::string_view subtitle);

enum class Dot : uint8_t { Shown, Hidden };

// A coloured dot, the name, and tags for a bot or the room's owner.
void draw_player(const ui::Ui& ui, ui::Rect line, const pb::Player& player, ui::TextStyle style,
                 Dot dot = Dot::Shown, bool owner = false);

// A heading over a wrapped explanation, in the middle of `area`.
void draw_message(const ui::Ui& ui, const ui::Rect& area, std::string_view heading,
                  std::string_view explanation);

// A card in the middle of the window. Of the `others`, those with no label are left out.
void draw_card(const ui::Ui& ui, std::string_view heading, std::string_view text, ui::Button main,
               std::vector<ui::Button> others);

void draw_labelled_choice(const ui::Ui& ui, ui::Rect line, std::string_view label,
                          const ui::Choice& choice);

// An animated label on a board's top edge, where it covers no tile.
void draw_callout(const ui::Ui& ui, const ui::Rect& square, std::string_view word, Seconds age);

// A smaller, static label in the same position.
void draw_warning(const ui::Ui& ui, const ui::Rect& square, std::string_view text);

std::string format_latency(Clock::duration latency);

}  // namespace race2048::client
