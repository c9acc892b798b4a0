// Every colour that the game uses. Tests check WCAG contrast ratios for all themes but Checker.
#pragma once

#include <array>
#include <string_view>

#include "client/ui/render/colour.h"
#include "shared/rules/board.h"

namespace race2048::ui {

struct TileColours {
  Colour background;
  Colour foreground;
};

using TilePalette = std::array<TileColours, 14>;  // From 2 upward.

struct Theme {
  std::string_view key;  // In the settings file.
  const char* title;

  Colour page;
  Colour panel;
  Colour card;      // On a panel.
  Colour control;   // Buttons on a panel, tracks, rules and tags.
  Colour selected;  // The selected segment of a Choice.
  Colour edge;      // Surface border; may be transparent.
  Colour text;
  Colour muted;
  Colour accent;
  Colour on_accent;
  Colour success;
  Colour board;
  std::array<Colour, 2> cells;  // They alternate.
  TileColours stone;
  TilePalette tiles;
  std::array<Colour, 8> players;
  std::array<TileColours, 3> medals;
  std::array<Colour, 2> backdrop;

  TileColours get_tile_colours(Cell value) const;
  Colour get_player_colour(uint32_t colour) const { return players[colour % players.size()]; }
};

// Light, dark, high contrast and Checker.
const std::array<Theme, 4>& get_themes();

}  // namespace race2048::ui
