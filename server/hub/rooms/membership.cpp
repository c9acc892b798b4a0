#include "server/hub/rooms/membership.h"

#include <algorithm>

#include "server/hub/messages.h"
#include "server/rooms/server_bots.h"

namespace race2048::server {
namespace {

Client* find_client(const LiveRoom& live, PlayerId player) {
  const auto found = std::ranges::find_if(
      live.clients, [&](const Client* client) { return client->player.id == player; });
  return found == live.clients.end() ? nullptr : *found;
}

void attach_client(LiveRoom& live, Client& client) {
  client.room = &live;
  live.clients.push_back(&client);
}

void detach_client(Client& client) {
  Outbox::clear_stale_state(client);
  std::erase(client.room->clients, &client);
  client.room = nullptr;
  client.seat.reset();
}

}  // namespace

LiveRoom* Membership::find_room(PlayerId player) const {
  const auto found = rooms_by_player_.find(player);
  return found == rooms_by_player_.end() ? nullptr : found->second;
}

void Membership::add_member(LiveRoom& live, Client& client) {
  live.room.add_member(client.player);
  rooms_by_player_[client.player.id] = &live;
  attach_client(live, client);
}

void Membership::index_restored_members(LiveRoom& live) {
  for (const Member& member : live.room.get_members()) {
    // Server bots have the same ids in every room.
    if (find_bot_level(member.player.id) == nullptr) rooms_by_player_[member.player.id] = &live;
  }
}

void Membership::remove_member(LiveRoom& live, PlayerId player, Instant now) {
  rooms_by_player_.erase(player);
  if (Client* client = find_client(live, player)) detach_client(*client);
  live.room.remove_member(player, now);
}

void Membership::ban_member(LiveRoom& live, PlayerId player) {
  if (Client* client = find_client(live, player))
    outbox_.send_message(*client, make_kicked_event());
  live.room.add_to_kick_list(player);
}

void Membership::reconnect_member(LiveRoom& live, Client& client, Client* previous) {
  if (previous != nullptr) detach_client(*previous);
  live.room.rename_member(client.player);
  live.room.clear_away(client.player.id);
  attach_client(live, client);
}

void Membership::disconnect_client(Client& client, Instant now) {
  Room& room = client.room->room;
  detach_client(client);
  if (client.is_signed_in()) {
    room.set_away(client.player.id, now);
  } else {
    room.set_anonymous_spectator_count(room.get_anonymous_spectator_count() - 1);
  }
}

void Membership::add_anonymous_spectator(LiveRoom& live, Client& client) {
  live.room.set_anonymous_spectator_count(live.room.get_anonymous_spectator_count() + 1);
  attach_client(live, client);
}

void Membership::remove_anonymous_spectators(LiveRoom& live) {
  for (Client* client : auto(live.clients)) {
    if (client->is_signed_in()) continue;
    outbox_.send_message(*client, make_kicked_event());
    detach_client(*client);
  }
  live.room.set_anonymous_spectator_count(0);
}

}  // namespace race2048::server
