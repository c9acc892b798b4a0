// A row of `results`, as the derivation of totals, ratings and leaderboards reads it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/rooms/player.h"
#include "server/rooms/rating.h"
#include "shared/base/time.h"

namespace race2048::server {

class Database;

// A player's figures after one of their results.
struct PlayerTotals {
  int64_t game_count = 0;
  int64_t win_count = 0;
  std::optional<Rating> rating;  // Empty until their first rated race.

  bool operator==(const PlayerTotals&) const = default;
};

struct RatingChange {
  int new_points = 0;
  int difference = 0;

  bool operator==(const RatingChange&) const = default;
};

// The columns that a recomputation writes.
struct DerivedColumns {
  PlayerTotals totals;
  std::optional<RatingChange> rating_change;  // Empty if the result is not rated.

  bool operator==(const DerivedColumns&) const = default;
};

// A strike is already applied: a struck result is no game or win, is neither listed nor rated, and
// counts as unfinished in a mean of five.
struct ResultRow {
  int64_t id = 0;
  int64_t race = 0;
  PlayerId player{};
  int64_t tick = 0;  // The order of all results: the race's sort key, plus an index in the race.
  std::string day;   // Such as "2027-01-02".
  bool is_game = false;
  bool is_win = false;
  bool has_played = false;            // As Standing::has_played().
  std::string leaderboard;            // Of `sort_key` and `sprint_time`; empty without either.
  std::optional<int64_t> sort_key;    // Empty if the result is not listed.
  std::optional<Millis> sprint_time;  // As in ResultClassification, like the next.
  std::optional<uint32_t> rated_place;
  DerivedColumns derived;
};

// The results of the next few hundred races from `first_tick`, in order. No race is split.
std::vector<ResultRow> read_results_from(Database& database, int64_t first_tick);

// The results of `player` on `leaderboard`, which may be the rating's, in order.
std::vector<ResultRow> read_player_results(Database& database, PlayerId player,
                                           const std::string& leaderboard);

// For each of `results`, its player's totals before it.
std::vector<PlayerTotals> read_totals_before(Database& database,
                                             std::span<const ResultRow* const> results);

// For each of `results`, the last four values of ResultRow::sprint_time that precede it for its
// player and leaderboard, oldest first.
std::vector<std::vector<Millis>> read_sprint_times_before(
    Database& database, std::span<const ResultRow* const> results);

void write_derived_columns(Database& database, std::span<const ResultRow* const> results);

// Copies the totals of each player's last result into the table `players`, unless that result is
// after `last_tick`.
void write_player_totals(Database& database, std::span<const PlayerId> players, int64_t last_tick);

}  // namespace race2048::server
