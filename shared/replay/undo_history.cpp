#include "shared/replay/undo_history.h"

namespace race2048 {

void UndoHistory::push_move(const Game& game, Direction direction) {
  if (directions_.size() % kCheckpointInterval == 0) checkpoints_.push_back(game);
  directions_.push_back(direction);
  // Half is kept, or alternating moves and undos could refill the cache each time.
  if (recent_games_.size() == 2 * kCheckpointInterval)
    recent_games_.erase(recent_games_.begin(), recent_games_.begin() + kCheckpointInterval);
  recent_games_.push_back(game);
}

Game UndoHistory::pop_move(const GameConfig& config) {
  directions_.pop_back();
  if (recent_games_.empty()) {
    recent_games_.push_back(checkpoints_.back());
    for (size_t index = (checkpoints_.size() - 1) * kCheckpointInterval; index < directions_.size();
         ++index) {
      const Game game = recent_games_.back();
      recent_games_.push_back(play_turn(config, game, directions_[index]).value_or(game));
    }
  }
  if (directions_.size() % kCheckpointInterval == 0) checkpoints_.pop_back();
  const Game game = recent_games_.back();
  recent_games_.pop_back();
  return game;
}

}  // namespace race2048
