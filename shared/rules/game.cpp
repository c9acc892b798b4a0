#include "shared/rules/game.h"

namespace race2048 {

namespace {

TurnRng make_turn_rng(const GameConfig& config, uint32_t attempt, uint32_t turn) {
  constexpr uint32_t kBotStream = uint32_t{1} << 31;
  return {config.seed, config.for_bot ? attempt | kBotStream : attempt, turn};
}

}  // namespace

Game start_game(const GameConfig& config, uint32_t attempt) {
  return {.board = make_initial_board(config.size, config.rules, make_turn_rng(config, attempt, 0)),
          .attempt = attempt};
}

std::optional<Game> play_turn(const GameConfig& config, const Game& game, Direction direction) {
  const SlideResult slide_result = slide_board(game.board, direction);
  if (!slide_result.moved) return std::nullopt;
  Game next{slide_result.board, game.score + slide_result.points, game.attempt, game.turn + 1,
            slide_result.largest_merge};
  next.board.age_stones();
  spawn_tiles(next.board, config.rules, make_turn_rng(config, next.attempt, next.turn));
  return next;
}

Game add_stone(const GameConfig& config, Game game, bool permanent, uint32_t stone_index) {
  constexpr uint32_t kStoneStream = uint32_t{1} << 30;
  constexpr Cell kTemporaryStone = kStone + kStoneLifetime;
  TurnRng rng = make_turn_rng(config, game.attempt | kStoneStream, stone_index);
  fill_first_empty_cell(game.board, permanent ? kStone : kTemporaryStone, rng);
  return game;
}

}  // namespace race2048
