#include "shared/bot/search.h"

#include <algorithm>
#include <cmath>

namespace race2048 {
namespace {

constexpr double kStuckValue = -1e9;
// Keeps fractions bounded when the evaluation is near zero.
constexpr double kMinValueScale = 1000;
constexpr double kEmptyCellValue = 20;
constexpr double kPairValue = 30;
// Limits the branching factor on sparse boards, where a new tile's position matters least.
constexpr int kSpawnSamples = 6;

struct SearchParameters {
  double four_probability;
  double stuck_value;
};

// Rewards empty cells, available merges and monotonicity.
double evaluate_line(const Board& board, int first_index, int step) {
  double value = 0;
  double total_increase = 0;
  double total_decrease = 0;
  double previous_weight = 0;
  Cell previous_tile = kEmpty;
  for (int position = 0; position < board.get_size(); ++position) {
    const Cell cell = board[first_index + position * step];
    const double weight = is_tile(cell) ? cell * cell * cell : 0;
    if (position > 0) {
      total_increase += std::max(weight - previous_weight, 0.0);
      total_decrease += std::max(previous_weight - weight, 0.0);
    }
    previous_weight = weight;
    value -= weight / 2;
    if (cell == kEmpty) {
      value += kEmptyCellValue;
    } else {
      if (cell == previous_tile && is_tile(cell)) value += kPairValue;
      previous_tile = cell;
    }
  }
  return value - 2 * std::min(total_increase, total_decrease);
}

double evaluate_board(const Board& board) {
  double value = 0;
  for (int line = 0; line < board.get_size(); ++line) {
    value += evaluate_line(board, line * board.get_size(), 1) +
             evaluate_line(board, line, board.get_size());
  }
  return value;
}

MoveValues search_moves(const Board& board, const SearchParameters& parameters, int depth);

double get_best_value(const Board& board, const SearchParameters& parameters, int depth) {
  return std::ranges::max(search_moves(board, parameters, depth)).value_or(parameters.stuck_value);
}

// Treats every rule set as spawning one tile, which is close enough for Wild.
double evaluate_spawns(Board board, const SearchParameters& parameters, int depth) {
  const int max_samples = board.get_size() > 5 && board.count_empty_cells() > 2 * kSpawnSamples
                              ? kSpawnSamples / 2
                              : kSpawnSamples;
  const int stride = (board.count_empty_cells() + max_samples - 1) / max_samples;
  double total = 0;
  int sample_count = 0;
  for (int index = 0, empty_index = 0; index < board.get_cell_count(); ++index) {
    if (board[index] != kEmpty || empty_index++ % stride != 0) continue;
    board[index] = 1;
    total += (1 - parameters.four_probability) * get_best_value(board, parameters, depth);
    board[index] = 2;
    total += parameters.four_probability * get_best_value(board, parameters, depth);
    board[index] = kEmpty;
    ++sample_count;
  }
  return total / sample_count;
}

MoveValues search_moves(const Board& board, const SearchParameters& parameters, int depth) {
  MoveValues values;
  for (size_t index = 0; index < values.size(); ++index) {
    const SlideResult slide_result = slide_board(board, kDirections[index]);
    if (slide_result.moved)
      values[index] = depth > 1 ? evaluate_spawns(slide_result.board, parameters, depth - 1)
                                : evaluate_board(slide_result.board);
  }
  return values;
}

}  // namespace

std::optional<Direction> select_best_move(const MoveValues& values) {
  const auto* best = std::ranges::max_element(values);
  return best->has_value() ? std::optional(kDirections[best - values.begin()]) : std::nullopt;
}

double get_value_scale(double value) { return std::abs(value) + kMinValueScale; }

MoveValues evaluate_moves(const Board& board, RuleSet rules, int depth) {
  const double value = evaluate_board(board);
  return search_moves(board, {1.0 / get_four_tile_odds(rules), value - get_value_scale(value)},
                      depth);
}

std::optional<Direction> find_best_move(const Board& board, RuleSet rules, int depth) {
  return select_best_move(
      search_moves(board, {1.0 / get_four_tile_odds(rules), kStuckValue}, depth));
}

int get_expert_depth(const Board& board) {
  return board.count_empty_cells() <= (board.get_size() == 3   ? 4
                                       : board.get_size() == 4 ? 2
                                                               : 0)
             ? 3
             : 2;
}

}  // namespace race2048
