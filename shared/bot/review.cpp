#include "shared/bot/review.h"

#include <algorithm>
#include <functional>

#include "shared/bot/learned_search.h"

namespace race2048 {
namespace {

constexpr size_t kMaxMistakes = 6;
// Moves whose values differ by less than this fraction of the best are treated as equal.
constexpr double kMinMistakeCost = 0.002;

}  // namespace

void Review::evaluate_move(const PlayedMove& move) {
  ++move_count_;
  const auto packed = pack_board(move.board);
  const MoveValues values =
      packed ? evaluate_moves_with_weights(*packed, rules_, SearchProfile::Review)
             : evaluate_moves(move.board, rules_, get_expert_depth(move.board) + 1);
  const std::optional<Direction> best_direction = select_best_move(values);
  const std::optional<double> played_value = values[static_cast<size_t>(move.direction)];
  if (!best_direction || !played_value || std::ranges::count(values, std::optional<double>()) > 2)
    return;

  double best = *played_value;
  double worst = *played_value;
  for (const std::optional<double> value : values) {
    best = std::max(best, value.value_or(best));
    worst = std::min(worst, value.value_or(worst));
  }
  const double value_scale = get_value_scale(best);
  ++rated_move_count_;
  accuracy_sum_ +=
      1 - (best - *played_value) / std::max(best - worst, kMinMistakeCost * value_scale);

  const double cost = std::min(1.0, (best - *played_value) / value_scale);
  if (cost < kMinMistakeCost) return;
  mistakes_.insert(std::ranges::upper_bound(mistakes_, cost, std::greater(), &Mistake::cost),
                   {move_count_, move, *best_direction, cost});
  if (mistakes_.size() > kMaxMistakes) mistakes_.pop_back();
}

}  // namespace race2048
