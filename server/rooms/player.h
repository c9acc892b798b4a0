// A player's identity, and its protobuf conversions.
#pragma once

#include <cstdint>
#include <string>

#include "proto/game.pb.h"

namespace race2048::server {

enum class PlayerId : uint64_t {};

struct Player {
  PlayerId id{};
  std::string name;
  bool bot = false;
  uint32_t colour = 0;  // Assigned by the room.
};

inline pb::Player to_player_message(const Player& player) {
  pb::Player out;
  out.set_id(static_cast<uint64_t>(player.id));
  out.set_name(player.name);
  out.set_bot(player.bot);
  out.set_colour(player.colour);
  return out;
}

inline Player read_player(const pb::Player& player) {
  return {PlayerId{player.id()}, player.name(), player.bot(), player.colour()};
}

}  // namespace race2048::server
