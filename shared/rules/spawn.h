// Where new tiles appear, under each rule set.
#pragma once

#include "shared/rules/board.h"
#include "shared/rules/seed.h"

namespace race2048 {

enum class RuleSet : uint8_t { Classic, Wild };

// Returns N such that a new tile is a 4 with probability 1/N.
constexpr int get_four_tile_odds(RuleSet rules) { return rules == RuleSet::Classic ? 10 : 2; }

Board make_initial_board(int size, RuleSet rules, TurnRng rng);
void spawn_tiles(Board& board, RuleSet rules, TurnRng rng);

// Visits the cells in random order, and writes `value` to the first empty one.
void fill_first_empty_cell(Board& board, Cell value, TurnRng& rng);

}  // namespace race2048
