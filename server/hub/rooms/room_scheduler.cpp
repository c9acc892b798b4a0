#include "server/hub/rooms/room_scheduler.h"

#include <algorithm>

namespace race2048::server {

void RoomScheduler::reschedule(LiveRoom& live) {
  const Race* race = live.room.get_race();
  const Instant deadline =
      std::min(live.room.get_member_deadline(),
               race != nullptr ? race->get_next_deadline()
                               : std::max(live.room.get_start_time(), live.start_retry_at));
  if (stopped_ || deadline == live.scheduled_at) return;
  queue_.erase({live.scheduled_at, live.room.get_id()});
  if (deadline != kNever) queue_.emplace(deadline, live.room.get_id());
  live.scheduled_at = deadline;
}

void RoomScheduler::stop() {
  stopped_ = true;
  queue_.clear();
}

std::optional<RoomId> RoomScheduler::find_due_room(Instant now) const {
  if (get_next_deadline() > now) return std::nullopt;
  return queue_.begin()->second;
}

}  // namespace race2048::server
