// Tracks a racer's sequenced moves: which await an answer, and which to resend after a reconnect.
#pragma once

#include <deque>
#include <vector>

#include "proto/protocol.pb.h"

namespace race2048::client {

class SentMoves {
 public:
  // Assigns the next sequence number to `move`.
  void add(pb::Move& move);

  // Returns false if `sequence` is not the next expected answer.
  bool on_answer(uint32_t sequence);
  bool is_awaiting_answer() const { return answered_sequence_ != newest_sequence_; }

  // The server has processed every move up to `sequence`, and none after it.
  void rewind_to(uint32_t sequence);
  // Null if there is none.
  const pb::Move* get_next_resend() const {
    return sent_sequence_ == newest_sequence_
               ? nullptr
               : &*(recent_moves_.end() - (newest_sequence_ - sent_sequence_));
  }
  void mark_resent() { ++sent_sequence_; }
  bool has_moves_in_flight() const { return answered_sequence_ != sent_sequence_; }

 private:
  // Includes answered moves, which a server crash can roll back. Ends with `newest_sequence_`.
  std::deque<pb::Move> recent_moves_;
  uint32_t newest_sequence_ = 0;
  uint32_t answered_sequence_ = 0;
  uint32_t sent_sequence_ = 0;  // On the current connection.
};

}  // namespace race2048::client
