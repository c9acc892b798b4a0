#include "server/hub/connections/outbox.h"

#include <bit>

#include "server/hub/messages.h"

namespace race2048::server {
namespace {

// A wake-up costs as much as a write, so stale state is flushed opportunistically after
// kMinFlushDelay, and a timer is set only for kMaxFlushDelay.
constexpr Millis kMinFlushDelay = limits::kMaxLaneUpdateDelay - Millis(4);
constexpr Millis kMaxFlushDelay = limits::kMaxLaneUpdateDelay - Millis(1);

// A broadcast to a full room takes hundreds of writes. Other work runs between batches of them.
constexpr int kMaxWritesPerFlush = 16;
constexpr int kLazyFrameCostInWrites = 3;

}  // namespace

void Outbox::send_message(Client& client, const pb::ServerMessage& message) {
  frame_.encode_message(message);
  queue_frame(client, frame_);
}

void Outbox::queue_lazy_frame(Client& client, std::function<void(Frame&)> encode) {
  queue_stale_state(client);
  client.encode_lazy_frame = std::move(encode);
  if (!client.unflushed_hook.is_linked()) unflushed_.push_back(client);
}

void Outbox::broadcast_message(LiveRoom& room, const pb::ServerMessage& message) {
  frame_.encode_message(message);
  for (Client* client : room.clients) queue_frame(*client, frame_);
}

void Outbox::send_move_answer(Client& client, uint32_t sequence, MoveOutcome outcome) {
  pb::MoveAnswer& answer = *answer_.mutable_answer();
  answer.set_sequence(sequence);
  answer.set_outcome(static_cast<pb::MoveOutcome>(outcome));
  if (client.seat && (outcome == MoveOutcome::Played || outcome == MoveOutcome::Blocked)) {
    write_lane(*client.room->room.get_race(), *client.seat, client.seat, *answer.mutable_lane(),
               client.wants_tile_moves);
    client.stale_lanes &= ~to_seat_set(*client.seat);
  } else {
    answer.clear_lane();
  }
  frame_.encode_message(answer_);
  // Ahead of any broadcast that is still being written.
  client.unflushed_hook.unlink();
  unflushed_.push_front(client);
  queue_frame(client, frame_);
}

void Outbox::on_room_changed(LiveRoom& room, Instant now) {
  room.room_frame.reset();
  for (Client* client : room.clients) {
    client->stale_room = true;
    mark_stale(*client, now);
  }
}

void Outbox::on_lanes_changed(LiveRoom& room, SeatSet seats, Instant now) {
  for (LiveRoom::LaneFrames& frames : room.lane_frames) frames.valid_seats &= ~seats;
  for (Client* client : room.clients) {
    client->stale_lanes |= seats;
    mark_stale(*client, now);
  }
}

void Outbox::clear_stale_state(Client& client) {
  client.stale_room = false;
  client.stale_lanes = 0;
  client.stale_hook.unlink();
}

void Outbox::flush(Instant now) {
  resume_flush_at_ = kNever;
  for (int write_count = 0; write_count < kMaxWritesPerFlush; ++write_count) {
    if (unflushed_.empty() && (stale_.empty() || now < stale_.front().stale_since + kMinFlushDelay))
      return;
    Client& client = unflushed_.empty() ? stale_.front() : unflushed_.front();
    if (client.encode_lazy_frame) write_count += kLazyFrameCostInWrites;
    queue_stale_state(client);
    client.unflushed_hook.unlink();
    client.peer->flush();
  }
  resume_flush_at_ = now;
}

Instant Outbox::get_next_deadline() const {
  return std::min(resume_flush_at_,
                  stale_.empty() ? kNever : stale_.front().stale_since + kMaxFlushDelay);
}

void Outbox::queue_frame(Client& client, Frame& frame) {
  queue_stale_state(client);
  client.peer->queue_frame(frame);
  if (!client.unflushed_hook.is_linked()) unflushed_.push_back(client);
}

void Outbox::mark_stale(Client& client, Instant now) {
  if (client.stale_hook.is_linked()) return;
  client.stale_since = now;
  stale_.push_back(client);
}

void Outbox::queue_stale_state(Client& client) {
  if (client.encode_lazy_frame) {
    std::exchange(client.encode_lazy_frame, nullptr)(lazy_frame_);
    client.peer->queue_frame(lazy_frame_);
  }
  if (!client.stale_hook.is_linked()) return;
  LiveRoom& live_room = *client.room;
  if (client.stale_room) {
    if (!live_room.room_frame)
      live_room.room_frame.emplace().encode_message(make_room_event(live_room.room));
    client.peer->queue_frame(*live_room.room_frame);
  }
  for (SeatSet remaining_seats = client.stale_lanes; remaining_seats != 0;
       remaining_seats &= remaining_seats - 1)
    client.peer->queue_frame(
        get_lane_frame(client, static_cast<Seat>(std::countr_zero(remaining_seats))));
  clear_stale_state(client);
}

Frame& Outbox::get_lane_frame(const Client& viewer, Seat seat) {
  const Race& race = *viewer.room->room.get_race();
  const auto encode = [&](Frame& frame) -> Frame& {
    write_lane(race, seat, viewer.seat, *lane_.mutable_lane(), viewer.wants_tile_moves);
    frame.encode_message(lane_);
    return frame;
  };
  // The viewer's own lane may include a board that the shared frame hides.
  if (viewer.seat == seat) return encode(own_lane_frame_);
  LiveRoom::LaneFrames& shared = viewer.room->lane_frames[viewer.wants_tile_moves ? 1 : 0];
  if ((shared.valid_seats & to_seat_set(seat)) != 0) return shared.by_seat[seat];
  shared.valid_seats |= to_seat_set(seat);
  shared.by_seat.resize(race.get_setup().racers.size());
  return encode(shared.by_seat[seat]);
}

}  // namespace race2048::server
