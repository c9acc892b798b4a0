// Which player is in which room, and over which connection. It alone changes Room's member list,
// LiveRoom::clients and Client::room, so that the three always agree.
#pragma once

#include <unordered_map>

#include "server/hub/connections/client.h"
#include "server/hub/connections/outbox.h"
#include "server/hub/rooms/live_room.h"

namespace race2048::server {

class Membership {
 public:
  explicit Membership(Outbox& outbox) : outbox_(outbox) {}

  // The room of `player`, whether connected or away. Null if there is none.
  LiveRoom* find_room(PlayerId player) const;

  // The players must be in no other room.
  void add_member(LiveRoom& live, Client& client);
  void index_restored_members(LiveRoom& live);
  void remove_member(LiveRoom& live, PlayerId player, Instant now);
  // Tells the member, and bars them from `live`. The caller then removes them.
  void ban_member(LiveRoom& live, PlayerId player);

  // Moves the membership of `client`'s player to `client`, from `previous` if that is not null.
  void reconnect_member(LiveRoom& live, Client& client, Client* previous);
  // A member becomes away, and an anonymous spectator leaves.
  static void disconnect_client(Client& client, Instant now);

  static void add_anonymous_spectator(LiveRoom& live, Client& client);
  void remove_anonymous_spectators(LiveRoom& live);

 private:
  Outbox& outbox_;
  std::unordered_map<PlayerId, LiveRoom*> rooms_by_player_;
};

}  // namespace race2048::server
