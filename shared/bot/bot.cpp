#include "shared/bot/bot.h"

#include <vector>

#include "shared/bot/learned_search.h"
#include "shared/bot/search.h"

namespace race2048 {

std::optional<Direction> find_best_move(const Board& board, RuleSet rules, const BotLevel& level) {
  if (level.depth > 0) return find_best_move(board, rules, level.depth);
  if (const auto packed = pack_board(board))
    return select_best_move(evaluate_moves_with_weights(*packed, rules, SearchProfile::Play));
  return find_best_move(board, rules, get_expert_depth(board));
}

std::optional<Direction> Bot::choose_move(const Board& board, RuleSet rules) {
  // Bots share a tile stream, so random opening moves keep same-level bots from playing
  // identically.
  const bool is_opening = level_.delay_jitter > 0 && board.get_tile_sum() < 16;
  if (!is_opening && next_random() >= level_.random_move_rate)
    return find_best_move(board, rules, level_);
  std::vector<Direction> legal_moves;
  for (const Direction direction : kDirections) {
    if (slide_board(board, direction).moved) legal_moves.push_back(direction);
  }
  if (legal_moves.empty()) return std::nullopt;
  return legal_moves[static_cast<size_t>(next_random() * static_cast<double>(legal_moves.size()))];
}

Clock::duration Bot::generate_move_delay() {
  const double jitter = level_.delay_jitter * (next_random() - next_random());
  return std::chrono::round<Clock::duration>(Seconds((1 + jitter) / level_.moves_per_second));
}

double Bot::next_random() {
  // Knuth's linear congruential generator. Only the high 32 bits are used.
  rng_state_ = rng_state_ * 6364136223846793005 + 1442695040888963407;
  return static_cast<double>(rng_state_ >> 32) / 0x1p32;
}

}  // namespace race2048
