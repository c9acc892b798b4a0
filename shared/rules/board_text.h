// Boards as one line of text: "2 2 4 0/0 0 0 0/0 0 0 0/0 0 0 8", with # for a stone.
#pragma once

#include <string>
#include <string_view>

#include "shared/base/result.h"
#include "shared/rules/board.h"

namespace race2048 {

Result<Board> parse_board(std::string_view text);
std::string format_board(const Board& board);

}  // namespace race2048
