// Evaluates each move of a game independently, with a deeper search than the expert bot's.
#pragma once

#include <optional>
#include <vector>

#include "shared/rules/game.h"

namespace race2048 {

struct PlayedMove {
  Board board;  // Before the move.
  Direction direction = Direction::Up;
};

class Review {
 public:
  struct Mistake {
    size_t move_number = 0;  // From 1.
    PlayedMove move;
    Direction best_direction = Direction::Up;
    double cost = 0;  // The value lost, as a fraction of get_value_scale().
  };

  explicit Review(RuleSet rules) : rules_(rules) {}

  void evaluate_move(const PlayedMove& move);

  // The mean move rating, from 0 (the worst legal move) to 100 (the best). Forced moves are not
  // rated.
  double get_accuracy() const {
    return rated_move_count_ == 0 ? 100
                                  : 100 * accuracy_sum_ / static_cast<double>(rated_move_count_);
  }
  bool has_rated_moves() const { return rated_move_count_ > 0; }
  // The mistakes with the highest cost, in descending order.
  const std::vector<Mistake>& get_mistakes() const { return mistakes_; }

 private:
  RuleSet rules_;
  size_t move_count_ = 0;
  size_t rated_move_count_ = 0;
  double accuracy_sum_ = 0;
  std::vector<Mistake> mistakes_;
};

}  // namespace race2048
