// Board and seed factories for tests.
#pragma once

#include <initializer_list>
#include <ostream>

#include "shared/rules/board.h"
#include "shared/rules/seed.h"

namespace race2048 {

inline constexpr int64_t kGridStone = -1;  // Denotes a stone in make_board()'s `rows`.

Board make_board(std::initializer_list<std::initializer_list<int64_t>> rows);
Seed make_test_seed(uint32_t number);

std::ostream& operator<<(std::ostream& out, const Board& board);

}  // namespace race2048
