// The current ranking of a race. A seat overtakes another only with a strictly greater key, so the
// seat that reached a key first wins the tie.
#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <vector>

#include "shared/replay/event.h"

namespace race2048::server {

class Standings {
 public:
  struct Key {
    bool has_stayed = true;  // A seat that left ranks last.
    int64_t sort_key = 0;

    auto operator<=>(const Key&) const = default;
  };

  explicit Standings(size_t seat_count);

  // Returns the seats whose place changed.
  SeatSet update(Seat seat, Key key);

  uint32_t get_place(Seat seat) const { return entries_[seat].index + 1; }
  std::span<const Seat> get_order() const { return order_; }

 private:
  struct Entry {
    Key key;
    uint32_t index = 0;
  };

  SeatSet swap_with_next(uint32_t index);

  std::vector<Entry> entries_;  // By seat.
  std::vector<Seat> order_;
};

}  // namespace race2048::server
