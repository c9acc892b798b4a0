// Bot difficulty levels and move selection. A bot reads only its board, never the race seed.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "shared/base/time.h"
#include "shared/base/translate.h"
#include "shared/rules/game.h"

namespace race2048 {

struct BotLevel {
  std::string_view key;
  const char* title;
  int depth;  // Search depth in moves; 0 selects the expert search.
  double moves_per_second;
  double random_move_rate = 0;  // The probability of a random move.
  double delay_jitter = 0;      // Maximum deviation of a move delay, as a fraction of the mean.
};

inline constexpr BotLevel kEasy{"easy", tr_noop("Easy"), 1, 1, 0.3, 0.6};
inline constexpr BotLevel kMedium{"medium", tr_noop("Medium"), 1, 2, 0.02, 0.5};
inline constexpr BotLevel kHard{"hard", tr_noop("Hard"), 2, 3.5, 0, 0.4};
inline constexpr BotLevel kExpert{"expert", tr_noop("Expert"), 0, 5, 0, 0.3};
inline constexpr std::array kBotLevels{kEasy, kMedium, kHard, kExpert};

// Ignores `level.random_move_rate`. Returns std::nullopt if the board is stuck.
std::optional<Direction> find_best_move(const Board& board, RuleSet rules, const BotLevel& level);

// One bot's random moves and delays, which are determined by `rng_seed`.
class Bot {
 public:
  Bot(const BotLevel& level, uint64_t rng_seed) : level_(level), rng_state_(rng_seed) {}

  std::optional<Direction> choose_move(const Board& board, RuleSet rules);
  Clock::duration generate_move_delay();

 private:
  // In [0, 1).
  double next_random();

  BotLevel level_;
  uint64_t rng_state_;
};

}  // namespace race2048
