// Encodes a URL as a QR code.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace race2048 {

struct QrCode {
  // A horizontal run of dark modules.
  struct Run {
    int x = 0;
    int y = 0;
    int length = 0;
  };

  // Returns std::nullopt if `text` is too long.
  static std::optional<QrCode> encode_text(const std::string& text);

  std::string to_svg() const;
  // Two module rows per line. If `use_colours` is false, assumes light text on a dark terminal.
  std::string to_terminal_text(bool use_colours) const;

  int side_length = 0;  // In modules, including the quiet zone.
  std::vector<Run> runs;
};

}  // namespace race2048
