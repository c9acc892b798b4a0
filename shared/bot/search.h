// Expectimax on any board, with a heuristic evaluation. It reads only the board, never the seed.
#pragma once

#include <array>
#include <optional>

#include "shared/rules/slide.h"
#include "shared/rules/spawn.h"

namespace race2048 {

// Indexed by direction; higher is better. std::nullopt for an illegal move.
using MoveValues = std::array<std::optional<double>, kDirections.size()>;

// Returns std::nullopt if there is no legal move.
std::optional<Direction> select_best_move(const MoveValues& values);

// A positive magnitude for `value`, used to express value differences as fractions.
double get_value_scale(double value);

// Both search `depth` moves ahead. evaluate_moves() penalises a stuck board by get_value_scale(),
// so that values are comparable as fractions. find_best_move() uses a prohibitive penalty.
MoveValues evaluate_moves(const Board& board, RuleSet rules, int depth);
std::optional<Direction> find_best_move(const Board& board, RuleSet rules, int depth);

// Returns 3 if `board` has few empty cells, where depth is cheap and matters most; otherwise 2.
int get_expert_depth(const Board& board);

}  // namespace race2048
