#include "tests/client/screens/layout_checks.h"

#include <gmock/gmock.h>

#include <format>

#include "client/ui/render/painter.h"
#include "tests/client/ui/render/colour_science.h"

namespace race2048::client {
namespace {

using ui::DrawCommand;
using ui::PixelRect;

// The box of `text` without its leading and side bearings.
PixelRect get_ink_bounds(const DrawCommand& text) {
  return {text.box.x + 1, text.box.y + text.font.pixels / 2, text.box.w - 2,
          text.font.pixels * 2 / 3};
}

bool is_fill_over(const DrawCommand& command, const PixelRect& ink) {
  return command.text.empty() && command.stroke == 0 && command.tilt_degrees == 0 &&
         command.box.get_intersection(ink) == ink;
}

double compute_min_contrast(const DrawCommand& text, std::span<const DrawCommand> earlier_commands,
                            const ui::Theme& theme) {
  double min_contrast = 21;
  // The backdrop is animated, so any of its colours can be behind the text.
  for (ui::Colour background : {theme.page, theme.backdrop[0], theme.backdrop[1]}) {
    for (const DrawCommand& command : earlier_commands.subspan(1)) {
      if (is_fill_over(command, get_ink_bounds(text)))
        background = background.blend_with(command.colour, command.colour.a / 255.0);
    }
    min_contrast = std::min(min_contrast, ui::compute_contrast_ratio(text.colour, background));
  }
  return min_contrast;
}

void check_text_layout(const ui::DisplayList& display_list, const ui::Theme& theme) {
  const std::span<const DrawCommand> commands = display_list.commands;
  const double scale = ui::compute_layout_scale(display_list.width, display_list.height);
  std::vector<PixelRect> occupied;
  for (size_t index = 0; index < commands.size(); ++index) {
    const DrawCommand& text = commands[index];
    const PixelRect ink = get_ink_bounds(text);
    const auto covers = [&](const DrawCommand& later) { return is_fill_over(later, ink); };
    if (text.text.empty() || std::ranges::any_of(commands.subspan(index), covers)) continue;
    SCOPED_TRACE(text.text);
    EXPECT_EQ(text.visible.w, text.box.w);
    EXPECT_TRUE(!text.text.ends_with("…") || text.text == tr("Saving…"));
    EXPECT_TRUE(std::ranges::all_of(
        occupied, [&](const PixelRect& other) { return ink.get_intersection(other).is_empty(); }));
    occupied.push_back(ink);
    const bool large = text.font.pixels / scale >= (text.font.bold ? 18.66 : 24);
    if (theme.key != "checker") {
      EXPECT_GE(compute_min_contrast(text, commands.first(index), theme), large ? 3 : 4.5);
    }
  }
}

void save_screenshot(const ui::DisplayList& display_list, ui::Fonts& fonts,
                     const std::string& path) {
  const ui::Surface surface(SDL_CreateRGBSurfaceWithFormat(
      0, display_list.width, display_list.height, 32, SDL_PIXELFORMAT_RGB888));
  const ui::Owned<SDL_Renderer, SDL_DestroyRenderer> renderer(
      SDL_CreateSoftwareRenderer(surface.get()));
  ui::Painter(*renderer, fonts).paint_frame(display_list);
  SDL_RenderFlush(renderer.get());
  EXPECT_EQ(SDL_SaveBMP(surface.get(), path.c_str()), 0) << SDL_GetError();
}

}  // namespace

void check_layout(HeadlessApp& app, const std::string& name) {
  constexpr std::pair<int, int> kSizes[] = {
      {640, 480}, {480, 800}, {1080, 1920}, {3840, 2160}, {1280, 720}};
  const char* gallery = std::getenv("RACE2048_GALLERY");
  for (size_t theme = ui::get_themes().size(); theme-- > 0;) {
    app.get_controller().execute_action(
        action::ChangeSettings{[&](Settings& settings) { settings.theme = theme; }});
    for (const auto& [width, height] : kSizes) {
      const std::string label =
          std::format("{}-{}-{}-{}", name, kLanguages[app.get_settings().language].key,
                      ui::get_themes()[theme].key, width);
      SCOPED_TRACE(label);
      app.resize_window(width, height);
      const ui::DisplayList& display_list = app.draw_frame(std::chrono::minutes(1));
      check_text_layout(display_list, ui::get_themes()[theme]);
      if (gallery != nullptr)
        save_screenshot(display_list, app.get_fonts(), std::format("{}/{}.bmp", gallery, label));
    }
  }
}

}  // namespace race2048::client
