#include "shared/bot/learned_search.h"

#include <algorithm>

#include "shared/bot/weights.h"

namespace race2048 {
namespace {

// A fraction of the best move's value.
constexpr double kNearTieMargin = 0.01;

class Search {
 public:
  explicit Search(RuleSet rules)
      : four_probability_(1.0F / static_cast<float>(get_four_tile_odds(rules))) {}

  // The value of `direction` followed by `depth` more moves. Negative if the move is illegal.
  float evaluate_move(PackedBoard board, Direction direction, int depth) const {
    const PackedMoveTables::PackedSlideResult slide_result = moves_.slide_board(board, direction);
    if (slide_result.board == board) return -1;
    const float future_value = depth == 0 ? weights_.evaluate_board(slide_result.board)
                                          : evaluate_spawns(slide_result.board, depth - 1);
    return static_cast<float>(slide_result.points) + std::max(future_value, 0.0F);
  }

 private:
  // Treats every rule set as spawning one tile, which is close enough for Wild.
  float evaluate_spawns(PackedBoard board, int depth) const {
    float total = 0;
    for (PackedBoard empty_mask = get_empty_cell_mask(board); empty_mask != 0;
         empty_mask &= empty_mask - 1) {
      const PackedBoard two_tile = empty_mask & -empty_mask;
      total += (1 - four_probability_) * get_best_value(board | two_tile, depth) +
               four_probability_ * get_best_value(board | two_tile << 1, depth);
    }
    return total / static_cast<float>(count_cells(get_empty_cell_mask(board)));
  }

  float get_best_value(PackedBoard board, int depth) const {
    float best = 0;
    for (const Direction direction : kDirections)
      best = std::max(best, evaluate_move(board, direction, depth));
    return best;
  }

  const PackedMoveTables& moves_ = PackedMoveTables::get_instance();
  const Weights& weights_ = Weights::get_instance();
  float four_probability_;
};

}  // namespace

MoveValues evaluate_moves_with_weights(PackedBoard board, RuleSet rules, SearchProfile profile) {
  const Search search(rules);
  const int depth = profile == SearchProfile::Play ? 1 : 2;
  MoveValues values;
  double near_tie_threshold = 0;
  for (size_t index = 0; index < values.size(); ++index) {
    const double value = search.evaluate_move(board, kDirections[index], depth);
    if (value >= 0) values[index] = value;
    near_tie_threshold = std::max(near_tie_threshold, value * (1 - kNearTieMargin));
  }

  // With more empty cells, a deeper search is slower and rarely changes the result.
  const bool is_nearly_full =
      count_cells(get_empty_cell_mask(board)) <= (profile == SearchProfile::Play ? 2 : 1);
  const auto is_near_tie = [&](std::optional<double> value) { return value >= near_tie_threshold; };
  if (!is_nearly_full || std::ranges::count_if(values, is_near_tie) < 2) return values;
  for (size_t index = 0; index < values.size(); ++index) {
    if (is_near_tie(values[index]))
      values[index] = search.evaluate_move(board, kDirections[index], depth + 1);
  }
  return values;
}

}  // namespace race2048
