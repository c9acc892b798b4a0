// The write path. Socket writes dominate the cost of a move, so only its answer is sent at once.
// State changed by others is coalesced into each recipient's next write, within 50 ms.
#pragma once

#include <boost/intrusive/list.hpp>

#include "server/hub/rooms/live_room.h"

namespace race2048::server {

class Outbox {
 public:
  // Queues `message` for the next flush, after the client's pending state updates.
  void send_message(Client& client, const pb::ServerMessage& message);
  void queue_frame(Client& client, Frame& frame);
  // Calls `encode` before the client's next frame or write, which spreads the cost of large frames
  // that differ by recipient over several flushes.
  void queue_lazy_frame(Client& client, std::function<void(Frame&)> encode);
  void broadcast_message(LiveRoom& room, const pb::ServerMessage& message);

  // The answer carries the mover's own lane, if it has one.
  void send_move_answer(Client& client, uint32_t sequence, MoveOutcome outcome);

  void on_room_changed(LiveRoom& room, Instant now);
  void on_lanes_changed(LiveRoom& room, SeatSet seats, Instant now);
  // For a client that is leaving its room.
  static void clear_stale_state(Client& client);

  // Writes once to each client that has queued messages, or stale state older than kMinFlushDelay.
  // After kMaxWritesPerFlush writes it returns, with the next deadline at `now`.
  void flush(Instant now);
  Instant get_next_deadline() const;

 private:
  template <QueueHook Client::* Hook>
  using Queue =
      boost::intrusive::list<Client, boost::intrusive::member_hook<Client, QueueHook, Hook>,
                             boost::intrusive::constant_time_size<false>>;

  void mark_stale(Client& client, Instant now);
  void queue_stale_state(Client& client);
  Frame& get_lane_frame(const Client& viewer, Seat seat);

  Queue<&Client::unflushed_hook> unflushed_;
  Queue<&Client::stale_hook> stale_;  // Longest waiting first.
  Instant resume_flush_at_ = kNever;

  // Reused, so that a move allocates nothing.
  pb::ServerMessage lane_;
  pb::ServerMessage answer_;
  Frame frame_;
  Frame own_lane_frame_;
  Frame lazy_frame_;
};

}  // namespace race2048::server
