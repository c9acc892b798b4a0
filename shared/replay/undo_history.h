// The earlier states of a game that allows undo, in under two bytes per move.
#pragma once

#include <vector>

#include "shared/rules/game.h"

namespace race2048 {

// Stores each direction and a periodic checkpoint, and recomputes the states in between. Both
// operations take amortised constant time. The game must change only by moves and undos.
class UndoHistory {
 public:
  bool is_empty() const { return directions_.empty(); }

  // Records that `direction` was played on `game`.
  void push_move(const Game& game, Direction direction);
  // Removes the newest move, and returns the game before it. The history must not be empty.
  Game pop_move(const GameConfig& config);

  bool operator==(const UndoHistory& other) const {
    return directions_ == other.directions_ && checkpoints_ == other.checkpoints_;
  }

 private:
  static constexpr size_t kCheckpointInterval = 256;

  std::vector<Direction> directions_;
  std::vector<Game> checkpoints_;   // The game before every kCheckpointInterval-th move.
  std::vector<Game> recent_games_;  // A cache of the games before the newest moves, oldest first.
};

}  // namespace race2048
