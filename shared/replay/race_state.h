// The boards of a race, and the one function that changes them, in live play and in replays alike.
#pragma once

#include <optional>
#include <vector>

#include "shared/replay/event.h"
#include "shared/replay/undo_history.h"
#include "shared/rules/game.h"

namespace race2048 {

enum class LaneStatus : uint8_t { Playing, Stuck, Finished, Left, Out };

struct IncomingStone {
  RaceTime sent_time{};
  bool permanent = false;

  bool operator==(const IncomingStone&) const = default;
};

// One racer's part of a race.
struct Lane {
  Game game;
  Game best;             // The attempt that counts: the finishing one, or else the highest.
  RaceTime best_time{};  // When `best` reached its score.
  LaneStatus status = LaneStatus::Playing;
  RaceTime status_time{};
  RaceTime last_move_time{};
  uint32_t move_count = 0;
  std::optional<Direction> last_move;
  UndoHistory history;  // Only where undo is allowed.

  uint32_t elimination_index = 0;   // If eliminated: the number of lanes already inactive.
  uint64_t score_before_round = 0;  // On this board.

  std::vector<IncomingStone> incoming;  // Oldest first.
  uint32_t stones_landed = 0;
  uint32_t missile_count = 0;
  Seat target = 0;  // Of the newest missile.

  bool is_active() const { return status == LaneStatus::Playing || status == LaneStatus::Stuck; }
  uint64_t get_round_score() const { return game.score - score_before_round; }
  bool operator==(const Lane&) const = default;
};

struct RaceState {
  GameConfig config;
  std::vector<Lane> lanes;  // By seat.
  SeatSet bots = 0;
  uint32_t round_count = 0;
  uint32_t shower_count = 0;
  bool interrupted = false;
  bool ended = false;

  size_t count_active_lanes() const;
};

RaceState start_race(const GameConfig& config, size_t seat_count, SeatSet bots = 0);

// Returns false and leaves `state` unchanged if `event` is invalid in that state.
bool apply_event(RaceState& state, const Event& event);

}  // namespace race2048
