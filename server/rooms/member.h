// One member of a room.
#pragma once

#include "proto/room.pb.h"
#include "server/rooms/server_bots.h"

namespace race2048::server {

//   connected --set_away--> away --kSeatTimeout--> inactive --kMembershipTimeout--> removed
struct Member {
  Player player;
  pb::Role role = pb::ROLE_PLAYER;
  bool ready = false;
  uint32_t wins = 0;
  Instant away_since = kNever;
  bool inactive = false;  // Implies is_away(), and a role other than ROLE_PLAYER.

  PlayerId get_id() const { return player.id; }
  bool is_away() const { return away_since != kNever; }
  bool is_server_bot() const { return find_bot_level(player.id) != nullptr; }
};

}  // namespace race2048::server
