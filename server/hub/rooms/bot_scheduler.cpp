#include "server/hub/rooms/bot_scheduler.h"

#include <algorithm>
#include <bit>

#include "server/rooms/server_bots.h"

namespace race2048::server {

void BotScheduler::schedule_bots(const Room& room) {
  const RaceSetup& setup = room.get_race()->get_setup();
  for (size_t seat = 0; seat < setup.racers.size(); ++seat) {
    const BotLevel* level = find_bot_level(setup.racers[seat].id);
    if (level == nullptr) continue;
    Bytes<8> rng_state;
    environment_.fill_random(rng_state);
    // Due immediately, since a resumed race's countdown may be shortened.
    scheduled_tasks_.emplace(
        Instant(),
        BotMoveTask{room.get_id(), setup.number, static_cast<Seat>(seat),
                    Bot(*level, std::bit_cast<uint64_t>(rng_state)), setup.options.rules});
  }
}

void BotScheduler::process_timers(Instant now) {
  while (get_next_deadline() <= now) {
    BotMoveTask task = scheduled_tasks_.extract(scheduled_tasks_.begin()).mapped();
    const LiveRoom* live_room = find_room(task);
    if (live_room == nullptr) continue;
    const Race& race = *live_room->room.get_race();
    const Lane& lane = race.get_state().lanes[task.seat];
    if (now < std::max(race.get_setup().starts_at, race.get_next_move_time(task.seat)) ||
        lane.status != LaneStatus::Playing) {
      scheduled_tasks_.emplace(now + task.bot.generate_move_delay(), task);
      continue;
    }
    task.game = lane.game;
    environment_.submit_bot_task(task);
  }
}

LiveRoom* BotScheduler::on_bot_move(BotMoveTask task, Instant now) {
  LiveRoom* live_room = find_room(task);
  if (live_room == nullptr) return nullptr;
  Race& race = *live_room->room.get_race();
  if (task.move)
    race.apply_move(
        task.seat,
        {task.game.attempt, race.get_sequences()[task.seat] + 1, to_move_action(*task.move)}, now);
  scheduled_tasks_.emplace(now + task.bot.generate_move_delay(), task);
  return live_room;
}

LiveRoom* BotScheduler::find_room(const BotMoveTask& task) const {
  LiveRoom* live_room = rooms_.find_any(task.room);
  const Race* race = live_room != nullptr ? live_room->room.get_race() : nullptr;
  const bool is_racing = race != nullptr && race->get_setup().number == task.race_number &&
                         race->get_state().lanes[task.seat].is_active();
  return is_racing ? live_room : nullptr;
}

}  // namespace race2048::server
