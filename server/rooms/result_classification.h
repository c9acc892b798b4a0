// Decides what one racer's result counts for: games played, wins, series points, leaderboards and
// the rating.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "proto/room.pb.h"
#include "server/rooms/race.h"
#include "shared/base/result.h"

namespace race2048::server {

// A race with its whole log, as it is stored.
struct RaceSnapshot {
  RaceId id{};
  RaceOptions options;
  std::vector<Event> log;
  std::vector<Standing> standings;
  bool ended = true;
  ResumeState resume_state;
  AbortKind called_off = AbortKind::None;
  std::optional<WallTime> taken_at;  // By this server's clock. If empty, when it is written.
};

struct ResultClassification {
  bool is_game = false;
  bool is_win = false;
  // The leaderboard's key. The result appears there while it is its player's best.
  Result<std::string, pb::Exclusion> leaderboard;
  // The place that the rating model receives. Equal values are a tie.
  Result<uint32_t, pb::Exclusion> rated_place;
  bool can_be_personal_best = false;
  // What a Sprint counts as in a mean of five. It can count without being listed itself.
  std::optional<Millis> sprint_time;
};

// `standing` is an element of `race.standings`. `is_repeated_daily_attempt` is true if the race is
// a daily challenge that is not its player's first attempt at a secret seed.
ResultClassification classify_result(const RaceSnapshot& race, const Standing& standing,
                                     bool is_repeated_daily_attempt);

// These two are for a race that has ended and is not void. `standing` is an element of `standings`.
bool is_win(const Standing& standing, std::span<const Standing> standings);
// One point for playing, and one for each rival beaten.
uint32_t count_series_points(const Standing& standing, std::span<const Standing> standings);

}  // namespace race2048::server
