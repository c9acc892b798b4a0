// A room with its connected members, and its state encoded once for all of them.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "server/hub/connections/client.h"
#include "server/rooms/room.h"

namespace race2048::server {

struct LiveRoom {
  explicit LiveRoom(Room initial_room) : room(std::move(initial_room)) {}

  Room room;
  std::vector<Client*> clients;

  struct LaneFrames {
    SeatSet valid_seats = 0;
    std::vector<Frame> by_seat;
  };
  std::array<LaneFrames, 2> lane_frames;  // Without and with tile moves.
  std::optional<Frame> room_frame;        // Reset when the room changes.

  std::vector<pb::ServerMessage> recent_chat;
  TokenBucket chat_limit{limits::kRoomChatRate};
  // For reconnecting clients: the last race's Race, Results and SaveStatus messages.
  std::vector<pb::ServerMessage> last_race_messages;

  RaceTime broadcast_deadline{};
  Instant scheduled_at = kNever;
  Instant start_retry_at;  // For an automatic start that the server had no capacity for.

  // The values under which RoomIndex has this room.
  Instant indexed_abandon_time = kNever;
  size_t indexed_racing_bot_count = 0;
  std::string indexed_bot_address;
};

}  // namespace race2048::server
