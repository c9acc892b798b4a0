#include "shared/rules/board_text.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <format>
#include <optional>

namespace race2048 {
namespace {

constexpr std::string_view kWhitespace = " \t\r\n";

// Removes and returns the first token of `text`, or an empty view if there is none.
std::string_view consume_token(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(kWhitespace), text.size()));
  const std::string_view token = text.substr(0, text.find_first_of(kWhitespace));
  text.remove_prefix(token.size());
  return token;
}

std::optional<Cell> parse_cell(std::string_view token) {
  if (token == "#") return kStone;
  uint64_t value = 0;
  const auto [end, error] = std::from_chars(token.begin(), token.end(), value);
  if (error != std::errc() || end != token.end()) return std::nullopt;
  if (value == 0) return kEmpty;
  if (value == 1 || !std::has_single_bit(value) || value > get_tile_value(kMaxExponent)) {
    return std::nullopt;
  }
  return static_cast<Cell>(std::countr_zero(value));
}

}  // namespace

Result<Board> parse_board(std::string_view text) {
  const int size = static_cast<int>(std::ranges::count(text, '/')) + 1;
  if (!is_board_size(size)) {
    return Failure{std::format("a board has 3, 4, 5, 6 or 8 rows split by /, not {}", size)};
  }
  Board board(size);
  for (int row = 0; row < size; ++row) {
    std::string_view row_text = text.substr(0, text.find('/'));
    text.remove_prefix(std::min(row_text.size() + 1, text.size()));
    int column = 0;
    for (auto token = consume_token(row_text); !token.empty();
         token = consume_token(row_text), ++column) {
      const auto cell = parse_cell(token);
      if (!cell) {
        return Failure{std::format("row {}, cell {} is not 0 or a power of two from 2 to 2^{}",
                                   row + 1, column + 1, kMaxExponent)};
      }
      if (column < size) board[row * size + column] = *cell;
    }
    if (column != size) {
      return Failure{std::format("row {} needs {} cells and has {}", row + 1, size, column)};
    }
  }
  return board;
}

std::string format_board(const Board& board) {
  constexpr size_t kMaxCellBytes = 21;  // A separator and a 64-bit number.
  std::array<char, kMaxCells * kMaxCellBytes> text;
  char* end = text.data();
  for (int index = 0; index < board.get_cell_count(); ++index) {
    if (index > 0) *end++ = index % board.get_size() == 0 ? '/' : ' ';
    if (is_stone(board[index])) {
      *end++ = '#';
    } else {
      end = std::to_chars(end, text.data() + text.size(), get_tile_value(board[index])).ptr;
    }
  }
  return {text.data(), end};
}

}  // namespace race2048
