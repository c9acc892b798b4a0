// Which server to connect to, and what to do there.
#pragma once

#include <optional>
#include <string>

#include "shared/wire/invite.h"

namespace race2048::client {

struct ConnectIntent {
  enum class Kind : uint8_t {
    OpenRoom,
    JoinRoom,
    JoinOnlyRoom,  // Becomes Browse unless the server has exactly one room.
    QuickJoin,
    Rejoin,  // The room in the RejoinRecord.
    Browse,
    Solo,
    Daily,
    Ghost,
    RaceBots,
    Leaderboard,
    PeekSolo,
  };

  Kind kind = Kind::Browse;
  std::optional<Address> server;  // Empty for this profile's own server.
  uint32_t room_id = 0;
  std::string code;       // Replaces `room_id` if not empty.
  std::string server_id;  // For Rejoin, as is `hosting`.
  bool hosting = false;
  std::string race_id;  // For Ghost, as is `player_id`.
  uint64_t player_id = 0;

  static ConnectIntent make_from_invite(const Invite& invite) {
    return {invite.code.empty() ? Kind::JoinOnlyRoom : Kind::JoinRoom, invite.address, 0,
            invite.code};
  }
};

}  // namespace race2048::client
