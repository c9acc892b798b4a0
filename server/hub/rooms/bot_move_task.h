// A worker job that computes a server bot's move. It holds the board but not the seed.
#pragma once

#include "server/rooms/room.h"
#include "shared/bot/bot.h"

namespace race2048::server {

struct BotMoveTask {
  RoomId room{};
  uint32_t race_number = 0;
  Seat seat = 0;
  Bot bot;
  RuleSet rules{};
  Game game;
  std::optional<Direction> move;

  void compute_move() { move = bot.choose_move(game.board, rules); }
};

}  // namespace race2048::server
