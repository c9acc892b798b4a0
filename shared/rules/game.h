// One attempt on one board: a slide followed by its spawn, turn after turn.
#pragma once

#include <optional>

#include "shared/rules/slide.h"
#include "shared/rules/spawn.h"

namespace race2048 {

// All parameters that determine a player's boards, other than their moves.
struct GameConfig {
  int size = 4;
  RuleSet rules = RuleSet::Classic;
  Seed seed{};
  bool allows_undo = false;
  // Bots use a separate RNG stream, so that players cannot win by copying a bot's moves.
  bool for_bot = false;
};

struct Game {
  Board board;
  uint64_t score = 0;
  uint32_t attempt = 0;
  uint32_t turn = 0;            // Moves that changed the board.
  Cell largest_merge = kEmpty;  // Of the latest move.

  bool operator==(const Game&) const = default;
};

Game start_game(const GameConfig& config, uint32_t attempt);

// Returns std::nullopt if the move does not change the board.
std::optional<Game> play_turn(const GameConfig& config, const Game& game, Direction direction);

// Returns `game` with a stone on an empty cell. `stone_index` counts the lane's stones from 0.
Game add_stone(const GameConfig& config, Game game, bool permanent, uint32_t stone_index);

}  // namespace race2048
