#include "shared/report/qr.h"

#include <qrencode.h>

#include <algorithm>
#include <array>
#include <format>
#include <memory>

namespace race2048 {

std::optional<QrCode> QrCode::encode_text(const std::string& text) {
  constexpr int kMargin = 3;
  const std::unique_ptr<QRcode, void (*)(QRcode*)> encoded(
      QRcode_encodeString(text.c_str(), 0, QR_ECLEVEL_L, QR_MODE_8, 1), QRcode_free);
  if (!encoded) return std::nullopt;
  QrCode code{.side_length = encoded->width + 2 * kMargin};
  const auto is_dark = [&](int x, int y) {
    return x >= 0 && (encoded->data[y * encoded->width + x] & 1) != 0;
  };
  for (int y = 0; y < encoded->width; ++y) {
    for (int x = 0; x < encoded->width; ++x) {
      if (!is_dark(x, y)) continue;
      if (!is_dark(x - 1, y)) code.runs.push_back({x + kMargin, y + kMargin});
      ++code.runs.back().length;
    }
  }
  return code;
}

std::string QrCode::to_svg() const {
  std::string path;
  for (const Run& run : runs) path += std::format("M{0} {1}h{2}v1h-{2}z", run.x, run.y, run.length);
  return std::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {0}" shape-rendering="crispEdges">)"
      R"(<rect width="{0}" height="{0}" fill="#fff"/><path d="{1}"/></svg>)",
      side_length, path);
}

std::string QrCode::to_terminal_text(bool use_colours) const {
  // Indexed by a bit mask: 1 if the upper half is dark, 2 if the lower half is.
  constexpr std::array kBlocks{"█", "▄", "▀", " "};
  std::vector<std::vector<size_t>> lines((side_length + 1) / 2, std::vector<size_t>(side_length));
  for (const Run& run : runs) {
    for (int x = run.x; x < run.x + run.length; ++x) lines[run.y / 2][x] |= 1U << run.y % 2;
  }
  std::string text;
  for (const std::vector<size_t>& line : lines) {
    if (use_colours) text += "\x1b[97;40m";
    for (const size_t block_index : line) text += kBlocks[block_index];
    text += use_colours ? "\x1b[0m\n" : "\n";
  }
  return text;
}

}  // namespace race2048
