// Server-run bots. A bot's id encodes its level, and is negative in the store.
#pragma once

#include <algorithm>

#include "server/rooms/player.h"
#include "shared/bot/bot.h"
#include "shared/wire/limits.h"
#include "shared/wire/names.h"

namespace race2048::server {

// The `index`th of that level in its room, from 0.
inline Player make_server_bot(size_t level, size_t index) {
  const std::string name = std::string(kBotLevels[level].title) + " bot";
  return {PlayerId{~uint64_t{level * limits::kMaxRoomPlayers + index}},
          index == 0 ? name : name + ' ' + std::to_string(index + 1), true};
}

// Null if `player` is not a server bot.
inline const BotLevel* find_bot_level(PlayerId player) {
  const uint64_t level = ~static_cast<uint64_t>(player) / limits::kMaxRoomPlayers;
  return level < kBotLevels.size() ? &kBotLevels[level] : nullptr;
}

// Ignores a numeric suffix, letter case and spacing.
inline bool is_server_bot_name(const std::string& name) {
  std::string key = make_name_key(name);
  key.erase(key.find_last_not_of("0123456789") + 1);
  return std::ranges::any_of(
      kBotLevels, [&](const BotLevel& level) { return key == std::string(level.key) + "bot"; });
}

}  // namespace race2048::server
