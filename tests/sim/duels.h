// Runs races between scripted strategies directly on a Race, to measure each mode's balance.
#pragma once

#include "server/rooms/race.h"

namespace race2048 {

struct Strategy {
  enum class Kind : uint8_t { Search, CycleKeys };
  Kind kind = Kind::Search;
  double moves_per_second = 3.5;
  int depth = 2;
};

inline constexpr Strategy kSearchStrategy{};
// Cycles through the directions at the rate limit. Like the window, it skips blocked moves.
inline constexpr Strategy kKeyCyclingStrategy{Strategy::Kind::CycleKeys, 10};
// Searches for each move, at the lowest rate that the idle limit of `mode` allows.
Strategy make_stalling_strategy(ModeKind mode);

struct DuelResult {
  bool first_won = false;
  RaceTime duration{};
};

// Races one player using `first` against `rival_count` players using `second`.
DuelResult run_duel(const RaceOptions& options, uint32_t seed, const Strategy& first,
                    const Strategy& second, size_t rival_count = 1);

}  // namespace race2048
