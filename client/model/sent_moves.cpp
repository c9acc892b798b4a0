#include "client/model/sent_moves.h"

#include "shared/wire/limits.h"

namespace race2048::client {

void SentMoves::add(pb::Move& move) {
  move.set_sequence(sent_sequence_ = ++newest_sequence_);
  if (recent_moves_.size() == limits::kMaxResendableMoves) recent_moves_.pop_front();
  recent_moves_.push_back(move);
}

bool SentMoves::on_answer(uint32_t sequence) {
  if (sequence != answered_sequence_ + 1 || !has_moves_in_flight()) return false;
  ++answered_sequence_;
  return true;
}

void SentMoves::rewind_to(uint32_t sequence) {
  // After a sequence gap, the remaining moves would be applied to the wrong board.
  if (sequence > newest_sequence_ || newest_sequence_ - sequence > recent_moves_.size()) {
    recent_moves_.clear();
    newest_sequence_ = sequence;
  }
  sent_sequence_ = answered_sequence_ = sequence;
}

}  // namespace race2048::client
