// Facts that follow from a Room message, which has passed is_valid().
#pragma once

#include <algorithm>

#include "proto/room.pb.h"
#include "shared/wire/convert.h"

namespace race2048::client {

inline const pb::Room::Member* find_room_member(const pb::Room& room, uint64_t player) {
  const auto found = std::ranges::find_if(room.members(), [&](const pb::Room::Member& member) {
    return member.player().id() == player;
  });
  return found == room.members().end() ? nullptr : &*found;
}

inline RaceOptions get_room_options(const pb::Room& room) {
  return read_options(room.options()).value();
}

// Inactive, and will take a seat again on returning.
inline bool is_inactive_player(const pb::Room::Member& member) {
  return member.inactive() && member.role() != pb::ROLE_SPECTATOR;
}

inline int count_inactive_players(const pb::Room& room) {
  return static_cast<int>(std::ranges::count_if(room.members(), is_inactive_player));
}

// Some of its races have been played, but not all.
inline bool is_series_under_way(const pb::Room& room) {
  return room.series().played() > 0 && room.series().played() < room.settings().series();
}

inline bool is_series_complete(const pb::Room& room) {
  return room.settings().series() > 0 && room.series().played() >= room.settings().series() &&
         !room.series().scores().empty();
}

}  // namespace race2048::client
