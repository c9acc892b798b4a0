// The hub's record of one connection.
#pragma once

#include <boost/intrusive/list_hook.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "proto/protocol.pb.h"
#include "server/hub/connections/peer.h"
#include "server/rooms/player.h"
#include "server/rooms/standings.h"
#include "shared/wire/limits.h"

namespace race2048::server {

struct LiveRoom;

using QueueHook =
    boost::intrusive::list_member_hook<boost::intrusive::link_mode<boost::intrusive::auto_unlink>>;

// The rate limits of one player, or of one connection that has not signed in.
struct SenderLimits {
  TokenBucket messages{limits::kOtherMessageRate};
  TokenBucket costly_requests{limits::kExpensiveRequestRate};
  TokenBucket chat_lines{limits::kPlayerChatRate};
};

struct Client {
  enum class Stage : uint8_t { AwaitingHello, Anonymous, SigningIn, SignedIn };

  ConnectionId id{};
  std::unique_ptr<Peer> peer;
  Stage stage = Stage::AwaitingHello;
  Instant last_received_at;
  bool is_away = false;  // Idle past the away timeout; its room has been notified.
  bool wants_tile_moves = false;
  LiveRoom* room = nullptr;  // An anonymous spectator unless signed in.
  std::optional<Seat> seat;  // In the room's running race.

  // Managed by Outbox: the state not yet sent to this client, and since when.
  SeatSet stale_lanes = 0;
  bool stale_room = false;
  Instant stale_since;
  QueueHook stale_hook;
  QueueHook unflushed_hook;
  std::function<void(Frame&)> encode_lazy_frame;  // Its frame precedes the stale state.

  // The one message that waits for a rate limit or the store, while the peer is paused.
  std::unique_ptr<pb::ClientMessage> deferred_message;
  SenderLimits anonymous_limits;
  int pending_store_requests = 0;
  bool awaits_game = false;  // A second copy of the game would undo moves made on the first.

  std::string address;
  std::string challenge;
  std::string watched_leaderboard;
  Player player;  // Once signed in.

  bool is_signed_in() const { return stage == Stage::SignedIn; }
};

}  // namespace race2048::server
