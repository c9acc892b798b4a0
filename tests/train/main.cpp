// Learns the expert's weights by playing 4×4 Classic against itself, and writes them to stdout. It
// is temporal-difference learning on the boards after each slide, from a seed.
// Usage: train [MILLIONS_OF_MOVES] > shared/bot/expert.weights

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <print>
#include <random>
#include <ranges>
#include <vector>

#include "shared/bot/patterns.h"

namespace race2048 {
namespace {

constexpr int kWeightsPerBoard = 8 * kPatternCount;
// Optimistic initialisation encourages exploration.
constexpr float kInitialValue = 160000;
constexpr float kInitialLearningRate = 0.1F;

class Trainer {
 public:
  void train_weights(uint64_t move_count) {
    uint64_t game_count = 0;
    uint64_t points = 0;
    for (uint64_t played_count = 0, report_at = 0; played_count < move_count;) {
      // After the first third, temporal coherence sets a learning rate for each weight.
      use_temporal_coherence_ = played_count > move_count / 3;
      points += play_episode(spawn_tile(spawn_tile(0, 16), 15));
      ++game_count;
      played_count += trajectory_.size();
      // Search survives longer than greedy play, so late boards get two extra episodes.
      for (int replay_index = 0;
           use_temporal_coherence_ && replay_index < 2 && !trajectory_.empty(); ++replay_index) {
        const PackedBoard midgame_board = trajectory_[trajectory_.size() / 2].board;
        play_episode(spawn_tile(midgame_board, count_cells(get_empty_cell_mask(midgame_board))));
        played_count += trajectory_.size();
      }
      if (played_count < report_at) continue;
      std::println(stderr, "{} million moves: mean score {}", played_count / 1000000,
                   points / game_count);
      report_at += move_count / 50;
      game_count = points = 0;
    }
  }

  void write_weights() const {
    for (size_t index = 0; index < kWeightCount; ++index) {
      if (!is_weight_stored(index)) continue;
      const auto steps = static_cast<int>(
          std::clamp(std::round(weights_[index] / kPointsPerStep), -32767.0F, 32767.0F));
      std::putchar(steps & 0xFF);
      std::putchar(steps >> 8 & 0xFF);
    }
  }

 private:
  struct ErrorSums {
    float sum = 0;
    float absolute_sum = 0;
  };

  PackedBoard spawn_tile(PackedBoard board, int empty_count) {
    const uint64_t random_bits = random_();
    return board | get_nth_cell(get_empty_cell_mask(board),
                                static_cast<int>((random_bits >> 32) * empty_count >> 32))
                       << (random_bits % 10 == 0 ? 1 : 0);
  }

  float evaluate_board(PackedBoard board) const {
    float value = 0;
    for_each_weight(board, [&](size_t index) { value += weights_[index]; });
    return value;
  }

  // Plays greedily to the end, and then learns from the last move backwards. Returns the score.
  uint64_t play_episode(PackedBoard board) {
    trajectory_.clear();
    uint64_t score = 0;
    while (true) {
      PackedMoveTables::PackedSlideResult best;
      float best_value = -INFINITY;
      for (const Direction direction : kDirections) {
        const PackedMoveTables::PackedSlideResult slide_result =
            moves_.slide_board(board, direction);
        if (slide_result.board == board) continue;
        const float value =
            static_cast<float>(slide_result.points) + evaluate_board(slide_result.board);
        if (value <= best_value) continue;
        best = slide_result;
        best_value = value;
      }
      if (best.board == 0) break;
      trajectory_.push_back(best);
      score += best.points;
      board = spawn_tile(best.board, count_cells(get_empty_cell_mask(best.board)));
    }
    float target = 0;
    for (const auto& step : std::views::reverse(trajectory_))
      target = static_cast<float>(step.points) + update_weights(step.board, target);
    return score;
  }

  // Returns the board's new value.
  float update_weights(PackedBoard board, float target) {
    const float error = (target - evaluate_board(board)) / kWeightsPerBoard;
    float value = 0;
    for_each_weight(board, [&](size_t index) {
      float learning_rate = kInitialLearningRate;
      if (use_temporal_coherence_) {
        ErrorSums& errors = errors_[index];
        errors = {errors.sum + error, errors.absolute_sum + std::abs(error)};
        learning_rate = 0.5F * std::abs(errors.sum) / (errors.absolute_sum + 1e-9F);
      }
      value += weights_[index] += learning_rate * error;
    });
    return value;
  }

  const PackedMoveTables& moves_ = PackedMoveTables::get_instance();
  std::mt19937_64 random_{2048};
  std::vector<float> weights_ = std::vector(kWeightCount, kInitialValue / kWeightsPerBoard);
  std::vector<ErrorSums> errors_{kWeightCount};
  std::vector<PackedMoveTables::PackedSlideResult> trajectory_;
  bool use_temporal_coherence_ = false;
};

}  // namespace
}  // namespace race2048

int main(int argc, char** argv) try {
  race2048::Trainer trainer;
  trainer.train_weights((argc > 1 ? std::stoull(argv[1]) : 2500) * 1000000);
  trainer.write_weights();
  return std::fflush(stdout);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
