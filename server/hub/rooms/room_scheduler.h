// Orders the rooms by their next deadline: a race's start or next timed event, or an away member's
// timeout.
#pragma once

#include <optional>
#include <set>
#include <utility>

#include "server/hub/rooms/live_room.h"

namespace race2048::server {

class RoomScheduler {
 public:
  // Call after every change to `live`. A room without a deadline is unscheduled.
  void reschedule(LiveRoom& live);
  // Drops every deadline, and ignores later ones.
  void stop();

  Instant get_next_deadline() const { return queue_.empty() ? kNever : queue_.begin()->first; }
  std::optional<RoomId> find_due_room(Instant now) const;

 private:
  std::set<std::pair<Instant, RoomId>> queue_;
  bool stopped_ = false;
};

}  // namespace race2048::server
