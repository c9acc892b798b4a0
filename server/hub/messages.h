// Rooms and races as protobuf messages.
#pragma once

#include <string>

#include "proto/protocol.pb.h"
#include "server/hub/environment.h"
#include "server/rooms/room.h"
#include "shared/wire/errors.h"

namespace race2048::server {

pb::Response make_error_response(pb::ErrorCode code, const Error& error);

// Error responses shared by several requests.
pb::Response make_invalid_argument_error(const Error& reason);
pb::Response make_unsupported_error();
pb::Response make_race_running_error();
pb::Response make_server_full_error();
pb::Response make_storage_unavailable_error();

// Returns nullopt if `move` has neither a direction nor undo.
std::optional<MoveInput> read_move(const pb::Move& move);

pb::RoomSummary make_room_summary(const Room& room);

// Sets every field, so that the move path can reuse one message. `viewer` is the recipient's seat.
void write_lane(const Race& race, Seat seat, std::optional<Seat> viewer, pb::Lane& out,
                bool include_tile_moves = false);

pb::ServerMessage make_welcome_event(const Environment& environment, const std::string& challenge);
pb::ServerMessage make_pong_event();
pb::ServerMessage make_room_event(const Room& room);
pb::ServerMessage make_race_event(const Race& race, std::optional<Seat> viewer, Instant now);
pb::ServerMessage make_deadline_event(const Race& race);
pb::ServerMessage make_results_event(const Race& race);
pb::ServerMessage make_save_status_event(std::string race_id, bool saved,
                                         std::span<const pb::Record> records);
pb::ServerMessage make_chat_event(uint32_t number, const Player& player, std::string text);
pb::ServerMessage make_kicked_event();
pb::ServerMessage make_leaderboard_changed_event();

}  // namespace race2048::server
