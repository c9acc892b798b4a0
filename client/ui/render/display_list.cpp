#include "client/ui/render/display_list.h"

#include <bit>

namespace race2048::ui {
namespace {

constexpr int kGridPixels = 64;

size_t combine_hash(size_t hash, size_t value) {
  return (std::rotl(hash, 23) ^ value) * 0x9E3779B97F4A7C15;
}

size_t hash_draw_command(const DrawCommand& command) {
  size_t hash = std::hash<std::string>()(command.text);
  for (const int value :
       {command.box.x, command.box.y, command.box.w, command.box.h, command.visible.x,
        command.visible.y, command.visible.w, command.visible.h, std::bit_cast<int>(command.colour),
        command.radius, command.stroke, command.tilt_degrees, command.font.pixels,
        static_cast<int>(command.font.bold)}) {
    hash = combine_hash(hash, value);
  }
  for (const auto& [x, y] : command.path)
    hash = combine_hash(combine_hash(hash, std::bit_cast<uint32_t>(x)), std::bit_cast<uint32_t>(y));
  return hash;
}

// Fewer, larger areas mean fewer passes over the draw commands.
void add_merged_area(std::vector<PixelRect>& areas, const PixelRect& strip) {
  const auto above = std::ranges::find_if(areas, [&](const PixelRect& area) {
    return area.x == strip.x && area.w == strip.w && area.y + area.h == strip.y;
  });
  if (above == areas.end()) return areas.push_back(strip);
  above->h += strip.h;
}

}  // namespace

std::vector<PixelRect> DamageTracker::compute_damage(const DisplayList& display_list) {
  if (display_list.width != width_ || display_list.height != height_) invalidate_all();
  width_ = display_list.width;
  height_ = display_list.height;
  const int columns = (width_ + kGridPixels - 1) / kGridPixels;
  const int rows = (height_ + kGridPixels - 1) / kGridPixels;

  std::vector<size_t> hashes(static_cast<size_t>(columns) * rows);
  for (const DrawCommand& command : display_list.commands) {
    const size_t hash = hash_draw_command(command);
    const PixelRect& area = command.visible;
    for (int row = area.y / kGridPixels; row * kGridPixels < area.y + area.h; ++row) {
      for (int column = area.x / kGridPixels; column * kGridPixels < area.x + area.w; ++column) {
        size_t& cell = hashes[row * columns + column];
        cell = combine_hash(cell, hash);
      }
    }
  }

  const auto changed = [&](int cell) { return hashes_.empty() || hashes_[cell] != hashes[cell]; };
  std::vector<PixelRect> areas;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const int first = column;
      while (column < columns && changed(row * columns + column)) ++column;
      if (column == first) continue;
      add_merged_area(areas, {first * kGridPixels, row * kGridPixels,
                              (column - first) * kGridPixels, kGridPixels});
    }
  }
  hashes_ = std::move(hashes);
  return areas;
}

}  // namespace race2048::ui
