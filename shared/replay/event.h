// The entries of a race's append-only log.
#pragma once

#include <chrono>
#include <cstdint>

#include "shared/rules/slide.h"

namespace race2048 {

// A racer's index within one race.
using Seat = uint8_t;

// One bit per seat.
using SeatSet = uint64_t;

constexpr SeatSet to_seat_set(Seat seat) { return SeatSet{1} << seat; }

// Time since the race started. 32 bits keep long logs small.
using RaceTime = std::chrono::duration<uint32_t, std::milli>;

// The first four are the directions. Stored races hold these numbers, as pb::Action.
enum class Action : uint8_t {
  Up,
  Right,
  Down,
  Left,
  Restart,
  Finish,
  Leave,
  End,
  Undo,
  Out,
  Round,
  Fire,
  Shower,
  Deflect,
  Land,
  Pause,
};

constexpr bool is_broadcast_action(Action action) {
  return action == Action::End || action == Action::Round || action == Action::Shower ||
         action == Action::Pause;
}

constexpr Action to_move_action(Direction direction) { return static_cast<Action>(direction); }

struct Event {
  RaceTime time{};
  Seat seat = 0;
  Action action = Action::End;
  Seat target = 0;  // Used only by Action::Fire.

  bool operator==(const Event&) const = default;
};

}  // namespace race2048
