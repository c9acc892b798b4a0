#include "server/hub/rooms/room_index.h"

#include <algorithm>

#include "server/hub/connections/address_limits.h"
#include "server/hub/messages.h"
#include "shared/wire/names.h"

namespace race2048::server {
namespace {

// The address key of the owner, or else of the member who has been connected longest. Empty if no
// member is connected, as after a restart.
std::string find_bot_address(const LiveRoom& live_room) {
  auto payer = std::ranges::find_if(live_room.clients, [&](const Client* client) {
    return client->player.id == live_room.room.get_owner_id();
  });
  if (payer == live_room.clients.end())
    payer = std::ranges::find_if(live_room.clients, &Client::is_signed_in);
  return payer == live_room.clients.end() ? "" : make_address_key((*payer)->address);
}

}  // namespace

RoomIndex::RoomIndex(int max_connections_per_address)
    : max_bots_per_address_(static_cast<size_t>(
          kMaxServerBotsPerAddress * get_address_limit_factor(max_connections_per_address))) {}

LiveRoom& RoomIndex::add(Room room) {
  const RoomId id = room.get_id();
  reserve_id(id);
  LiveRoom& live_room = rooms_.emplace(id, std::move(room)).first->second;
  if (!live_room.room.get_code().empty()) by_code_.emplace(live_room.room.get_code(), &live_room);
  update_indexes(live_room);
  return live_room;
}

void RoomIndex::remove(LiveRoom& live_room) {
  remove_listing(live_room.room);
  public_.erase(live_room.room.get_id());
  abandoned_.erase({live_room.indexed_abandon_time, live_room.room.get_id()});
  set_racing_bot_count(live_room, 0);
  by_code_.erase(live_room.room.get_code());
  rooms_.erase(live_room.room.get_id());
}

void RoomIndex::update_indexes(LiveRoom& live_room) {
  const Room& room = live_room.room;
  const RoomId id = room.get_id();
  set_racing_bot_count(live_room, room.get_race() != nullptr ? room.count_server_bots() : 0);

  const Instant abandon_time = room.get_abandon_time();
  abandoned_.erase({std::exchange(live_room.indexed_abandon_time, abandon_time), id});
  if (abandon_time != kNever) abandoned_.emplace(abandon_time, id);

  if (!room.is_public()) {
    public_.erase(id);
    return remove_listing(room);
  }
  public_.try_emplace(id, &live_room);
  if (abandon_time != kNever && room.get_anonymous_spectator_count() == 0)
    return remove_listing(room);
  if (listed_.try_emplace(id, &live_room).second)
    by_name_key_.emplace(std::pair(make_name_key(room.get_name()), id), &live_room);
}

void RoomIndex::set_racing_bot_count(LiveRoom& live_room, size_t bot_count) {
  const size_t old_count = std::exchange(live_room.indexed_racing_bot_count, bot_count);
  if (old_count == bot_count) return;
  if (old_count == 0) live_room.indexed_bot_address = find_bot_address(live_room);
  racing_bot_count_ = racing_bot_count_ - old_count + bot_count;
  size_t& address_count = racing_bot_counts_by_address_[live_room.indexed_bot_address];
  address_count = address_count - old_count + bot_count;
  if (address_count == 0) racing_bot_counts_by_address_.erase(live_room.indexed_bot_address);
}

size_t RoomIndex::count_available_bots(const LiveRoom& live_room) const {
  const auto found = racing_bot_counts_by_address_.find(find_bot_address(live_room));
  const size_t address_count = found == racing_bot_counts_by_address_.end() ? 0 : found->second;
  return std::min(limits::kMaxServerBots - std::min(racing_bot_count_, limits::kMaxServerBots),
                  max_bots_per_address_ - std::min(address_count, max_bots_per_address_));
}

void RoomIndex::change_code(LiveRoom& live_room, std::string code) {
  by_code_.erase(live_room.room.get_code());
  by_code_.emplace(code, &live_room);
  live_room.room.set_code(std::move(code));
}

LiveRoom* RoomIndex::find_room_to_evict() {
  if (rooms_.size() < limits::kMaxRooms || abandoned_.empty()) return nullptr;
  return find_any(abandoned_.begin()->second);
}

LiveRoom* RoomIndex::find_any(RoomId id) {
  const auto found = rooms_.find(id);
  return found == rooms_.end() ? nullptr : &found->second;
}

LiveRoom* RoomIndex::find_by_code(const std::string& code) const {
  const auto found = by_code_.find(code);
  return found == by_code_.end() ? nullptr : found->second;
}

LiveRoom* RoomIndex::find(RoomId id) const {
  const auto found = public_.find(id);
  return found == public_.end() ? nullptr : found->second;
}

LiveRoom* RoomIndex::find(std::string_view name) const {
  const std::string key = make_name_key(name);
  const auto found = by_name_key_.lower_bound({key, RoomId{}});
  return found == by_name_key_.end() || found->first.first != key ? nullptr : found->second;
}

LiveRoom* RoomIndex::find_room_with_seat(PlayerId player) const {
  const auto get_priority = [](const LiveRoom& live_room) {
    return std::pair(live_room.room.get_race() == nullptr,
                     live_room.clients.size() - live_room.room.get_anonymous_spectator_count());
  };
  LiveRoom* best = nullptr;
  for (const auto& [id, live_room] : listed_) {
    const Room& room = live_room->room;
    if (get_priority(*live_room).second == 0 || room.get_settings().locked() ||
        room.get_options().no_limits)
      continue;
    if (best != nullptr && get_priority(*live_room) <= get_priority(*best)) continue;
    if (room.can_admit_member() && room.count_members(pb::ROLE_PLAYER) < limits::kMaxRoomPlayers &&
        !room.has_kicked(player))
      best = live_room;
  }
  return best;
}

pb::RoomList RoomIndex::list_public_rooms(RoomId after_id, size_t max_count) const {
  pb::RoomList page;
  auto next = listed_.upper_bound(after_id);
  for (size_t count = 0; next != listed_.end() && count < max_count; ++next, ++count) {
    *page.add_rooms() = make_room_summary(next->second->room);
  }
  page.set_more(next != listed_.end());
  return page;
}

void RoomIndex::remove_listing(const Room& room) {
  if (listed_.erase(room.get_id()) > 0)
    by_name_key_.erase({make_name_key(room.get_name()), room.get_id()});
}

}  // namespace race2048::server
