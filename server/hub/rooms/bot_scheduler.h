// Schedules the moves of server bots. The moves are computed off the hub's thread.
#pragma once

#include <map>
#include <optional>

#include "server/hub/environment.h"
#include "server/hub/rooms/room_index.h"

namespace race2048::server {

class BotScheduler {
 public:
  BotScheduler(const Environment& environment, RoomIndex& rooms)
      : environment_(environment), rooms_(rooms) {}

  // For a race that has just opened.
  void schedule_bots(const Room& room);

  // Submits a task for each bot whose move is due.
  void process_timers(Instant now);
  Instant get_next_deadline() const {
    return scheduled_tasks_.empty() ? kNever : scheduled_tasks_.begin()->first;
  }

  // Applies the move like any player's. Returns the room if it may have changed, or null.
  LiveRoom* on_bot_move(BotMoveTask task, Instant now);
  void stop() { scheduled_tasks_.clear(); }

 private:
  // Null once the bot's race, or its part in it, is over.
  LiveRoom* find_room(const BotMoveTask& task) const;

  const Environment& environment_;
  RoomIndex& rooms_;
  std::multimap<Instant, BotMoveTask> scheduled_tasks_;
};

}  // namespace race2048::server
