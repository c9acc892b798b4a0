#include "server/rooms/standings.h"

#include <utility>

namespace race2048::server {

Standings::Standings(size_t seat_count) {
  for (uint32_t seat = 0; seat < seat_count; ++seat) {
    entries_.push_back({.index = seat});
    order_.push_back(static_cast<Seat>(seat));
  }
}

SeatSet Standings::update(Seat seat, Key key) {
  Entry& entry = entries_[seat];
  if (std::exchange(entry.key, key) == key) return 0;
  SeatSet changed_seats = 0;
  while (entry.index > 0 && key > entries_[order_[entry.index - 1]].key) {
    changed_seats |= swap_with_next(entry.index - 1);
  }
  while (entry.index + 1 < order_.size() && key <= entries_[order_[entry.index + 1]].key) {
    changed_seats |= swap_with_next(entry.index);
  }
  return changed_seats;
}

SeatSet Standings::swap_with_next(uint32_t index) {
  Seat& first = order_[index];
  Seat& second = order_[index + 1];
  std::swap(entries_[first].index, entries_[second].index);
  std::swap(first, second);
  return to_seat_set(first) | to_seat_set(second);
}

}  // namespace race2048::server
