#include "client/ui/render/theme.h"

#include "shared/base/translate.h"

namespace race2048::ui {
namespace {

constexpr Colour kDarkText = make_rgb(0x332c26);
constexpr Colour kLightText = make_rgb(0xfffdf7);
constexpr Colour kBlack = make_rgb(0x000000);
constexpr Colour kWhite = make_rgb(0xffffff);
constexpr Colour kTransparent{0, 0, 0, 0};

// The original game's warm colours for low tiles, then clearly distinct hues.
constexpr TilePalette kWarmTiles{{{make_rgb(0xf5efe7), kDarkText},
                                  {make_rgb(0xebd5a0), kDarkText},
                                  {make_rgb(0xf6b06a), kDarkText},
                                  {make_rgb(0xf48347), kDarkText},
                                  {make_rgb(0xc93f26), kLightText},
                                  {make_rgb(0x8c1c2e), kLightText},
                                  {make_rgb(0xf3d964), kDarkText},
                                  {make_rgb(0x9ccb5a), kDarkText},
                                  {make_rgb(0x1b7f62), kLightText},
                                  {make_rgb(0x2a6db3), kLightText},
                                  {make_rgb(0xf0c020), kDarkText},
                                  {make_rgb(0x7348bd), kLightText},
                                  {make_rgb(0xbd2f78), kLightText},
                                  {make_rgb(0x14303d), kLightText}}};

constexpr Theme kLight{
    .key = "light",
    .title = tr_noop("Light"),
    .page = make_rgb(0xfaf8ef),
    .panel = make_rgb(0xf0eadf),
    .card = kWhite,
    .control = make_rgb(0xe2d9cb),
    .selected = kWhite,
    .edge = kTransparent,
    .text = make_rgb(0x4a423a),
    .muted = make_rgb(0x665b50),
    .accent = make_rgb(0xb83d18),
    .on_accent = kLightText,
    .success = make_rgb(0x216d3f),
    .board = make_rgb(0xbbada0),
    .cells = {make_rgb(0xcdc1b4), make_rgb(0xcdc1b4)},
    .stone = {make_rgb(0x6f6a66), kLightText},
    .tiles = kWarmTiles,
    .players = {make_rgb(0xe4572e), make_rgb(0x2e86ab), make_rgb(0xc455a0), make_rgb(0x3f9b6b),
                make_rgb(0xd79b12), make_rgb(0x8468d8), make_rgb(0x17a2a8), make_rgb(0x8a7a6c)},
    .medals = {{{make_rgb(0xedc22e), kDarkText},
                {make_rgb(0xd2cfca), kDarkText},
                {make_rgb(0xf2b179), kDarkText}}},
    .backdrop = {make_rgb(0xf8eed2), make_rgb(0xf9ebdf)},
};

constexpr Theme kDark{
    .key = "dark",
    .title = tr_noop("Dark"),
    .page = make_rgb(0x1d1b19),
    .panel = make_rgb(0x2b2825),
    .card = make_rgb(0x3a3632),
    .control = make_rgb(0x423d38),
    .selected = make_rgb(0x675f56),
    .edge = kTransparent,
    .text = make_rgb(0xf2ece1),
    .muted = make_rgb(0xb9afa1),
    .accent = make_rgb(0xf8866a),
    .on_accent = make_rgb(0x1d1b19),
    .success = make_rgb(0x6fd49a),
    .board = make_rgb(0x35312d),
    .cells = {make_rgb(0x48433d), make_rgb(0x48433d)},
    .stone = {make_rgb(0x8d8782), kBlack},
    .tiles = kWarmTiles,
    .players = kLight.players,
    .medals = kLight.medals,
    .backdrop = {make_rgb(0x27231a), make_rgb(0x261f1c)},
};

// Neighbouring tiles alternate between light and dark, which needs no sense of colour at all.
constexpr Theme kHighContrast{
    .key = "contrast",
    .title = tr_noop("High contrast"),
    .page = kBlack,
    .panel = kBlack,
    .card = make_rgb(0x1c1c1c),
    .control = make_rgb(0x1c1c1c),
    .selected = make_rgb(0x0b4f96),
    .edge = make_rgb(0xbdbdbd),
    .text = kWhite,
    .muted = make_rgb(0xd9d9d9),
    .accent = make_rgb(0xffe14d),
    .on_accent = kBlack,
    .success = make_rgb(0x8fd3ff),
    .board = make_rgb(0x3d3d3d),
    .cells = {kBlack, kBlack},
    .stone = {make_rgb(0x8c8c8c), kBlack},
    .tiles = {{{kWhite, kBlack},
               {make_rgb(0x0b54a0), kWhite},
               {make_rgb(0xf0e442), kBlack},
               {make_rgb(0x8f3500), kWhite},
               {make_rgb(0x8fd3ff), kBlack},
               {make_rgb(0x6a2c91), kWhite},
               {make_rgb(0xffb000), kBlack},
               {make_rgb(0x005c4b), kWhite},
               {make_rgb(0xffc2e2), kBlack},
               {make_rgb(0x2438b8), kWhite},
               {make_rgb(0xffe14d), kBlack},
               {make_rgb(0x99004a), kWhite},
               {make_rgb(0xb8ffe8), kBlack},
               {make_rgb(0x4f4a00), kWhite}}},
    // Okabe and Ito's palette for colour-blind readers.
    .players = {make_rgb(0xe69f00), make_rgb(0x56b4e9), make_rgb(0xf0e442), make_rgb(0x009e73),
                make_rgb(0xcc79a7), make_rgb(0x0072b2), make_rgb(0xd55e00), kWhite},
    .medals = {{{make_rgb(0xffe14d), kBlack},
                {make_rgb(0xd9d9d9), kBlack},
                {make_rgb(0xffb06b), kBlack}}},
    .backdrop = {make_rgb(0x121212), make_rgb(0x0b0b0b)},
};

constexpr Theme make_checker_theme() {
  constexpr std::array kDigits{make_rgb(0x6fe07c), make_rgb(0x87d3f8), make_rgb(0xd0a2ff)};
  // The background changes after each cycle of the three digit colours.
  constexpr std::array kFaces{make_rgb(0x5a4430), make_rgb(0x2f241b), make_rgb(0x1d2f4d),
                              make_rgb(0x42193f), make_rgb(0x0d0d0d)};
  Theme theme = kLight;
  theme.key = "checker";
  theme.title = tr_noop("Checker");
  theme.page = make_rgb(0xfff6de);
  theme.panel = make_rgb(0xfbe7b5);
  theme.control = make_rgb(0xf5d58a);
  theme.accent = make_rgb(0x7336b5);
  theme.board = make_rgb(0xb8690f);
  theme.cells = {make_rgb(0xffd21f), make_rgb(0xff9a1f)};
  theme.backdrop = {make_rgb(0xfff0c6), make_rgb(0xffeed8)};
  for (size_t index = 0; index < theme.tiles.size(); ++index) {
    theme.tiles[index] = {kFaces[index / kDigits.size()], kDigits[index % kDigits.size()]};
  }
  return theme;
}

}  // namespace

TileColours Theme::get_tile_colours(Cell value) const {
  if (is_stone(value)) return stone;
  // The last four colours cycle, so that adjacent values always differ.
  constexpr size_t kCycle = 4;
  const size_t first_of_cycle = tiles.size() - kCycle;
  const size_t index = value - 1U;
  return tiles[index < tiles.size() ? index : first_of_cycle + (index - first_of_cycle) % kCycle];
}

const std::array<Theme, 4>& get_themes() {
  static constexpr std::array kThemes{kLight, kDark, kHighContrast, make_checker_theme()};
  return kThemes;
}

}  // namespace race2048::ui
