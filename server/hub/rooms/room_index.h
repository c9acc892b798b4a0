// Owns and indexes the rooms. Clients find a private room only by its code.
#pragma once

#include <map>
#include <set>
#include <string>
#include <unordered_map>

#include "server/hub/rooms/live_room.h"

namespace race2048::server {

class RoomIndex {
 public:
  // Racing at once. Like the rates, it grows with `max_connections_per_address`.
  static constexpr size_t kMaxServerBotsPerAddress = limits::kMaxServerBots / 4;

  explicit RoomIndex(int max_connections_per_address);

  RoomId get_next_id() const { return RoomId{static_cast<uint32_t>(last_id_) + 1}; }
  void reserve_id(RoomId id) { last_id_ = std::max(last_id_, id); }
  LiveRoom& add(Room room);
  void remove(LiveRoom& live_room);
  // After each change to the room.
  void update_indexes(LiveRoom& live_room);
  void change_code(LiveRoom& live_room, std::string code);

  // No room can be added, even by evicting one.
  bool is_full() const { return rooms_.size() >= limits::kMaxRooms && abandoned_.empty(); }
  // At the room limit, the room whose members have all been inactive longest. Otherwise null.
  LiveRoom* find_room_to_evict();
  size_t get_racing_bot_count() const { return racing_bot_count_; }
  // How many server bots a race in `live_room` could start with. They count against the address
  // that its owner has at the start, until the race ends.
  size_t count_available_bots(const LiveRoom& live_room) const;
  std::map<RoomId, LiveRoom>& get_all_rooms() { return rooms_; }
  const std::map<RoomId, LiveRoom>& get_all_rooms() const { return rooms_; }
  LiveRoom* find_any(RoomId id);
  LiveRoom* find_by_code(const std::string& code) const;

  // Null unless that room is public.
  LiveRoom* find(RoomId id) const;

  // These consider only listed rooms: public ones with an active member or an anonymous spectator.
  size_t get_public_room_count() const { return listed_.size(); }
  LiveRoom* find(std::string_view name) const;
  LiveRoom* find_room_with_seat(PlayerId player) const;
  pb::RoomList list_public_rooms(RoomId after_id, size_t max_count) const;

 private:
  void remove_listing(const Room& room);
  void set_racing_bot_count(LiveRoom& live_room, size_t bot_count);

  std::map<RoomId, LiveRoom> rooms_;
  std::map<RoomId, LiveRoom*> public_;
  std::map<RoomId, LiveRoom*> listed_;
  std::map<std::pair<std::string, RoomId>, LiveRoom*> by_name_key_;
  std::unordered_map<std::string, LiveRoom*> by_code_;
  std::set<std::pair<Instant, RoomId>> abandoned_;
  size_t max_bots_per_address_;
  size_t racing_bot_count_ = 0;
  std::unordered_map<std::string, size_t> racing_bot_counts_by_address_;
  RoomId last_id_{};
};

}  // namespace race2048::server
