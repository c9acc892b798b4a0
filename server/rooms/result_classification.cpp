#include "server/rooms/result_classification.h"

#include <algorithm>

#include "shared/wire/leaderboard_keys.h"
#include "shared/wire/limits.h"

namespace race2048::server {
namespace {

bool has_moved(const Standing& standing) { return standing.game.turn > 0; }

// A racer who left before their first move counts as never having entered the race.
bool has_withdrawn(const Standing& standing) { return standing.left && !has_moved(standing); }

// An owner who aborts a race after being eliminated concedes to every person who could still have
// overtaken them. Returns the place of `standing` after that.
uint32_t get_counted_place(const Standing& standing, std::span<const Standing> standings) {
  const auto owner = std::ranges::find_if(standings, &Standing::aborted_race);
  if (owner == standings.end()) return standing.place;
  uint32_t owner_place = owner->place;
  for (const Standing& other : standings) {
    if (other.is_active && has_moved(other) && !other.player.bot)
      owner_place = std::max(owner_place, other.place);
  }
  if (standing.aborted_race) return owner_place;
  return standing.place - (standing.place > owner->place && standing.place <= owner_place ? 1 : 0);
}

size_t count_beaten_rivals(const Standing& standing, std::span<const Standing> standings) {
  const uint32_t place = get_counted_place(standing, standings);
  return std::ranges::count_if(standings, [&](const Standing& other) {
    const bool is_conceded = standing.aborted_race && other.is_active;
    return !has_withdrawn(other) && !is_conceded && get_counted_place(other, standings) > place;
  });
}

// The reason that excludes every result of `race` from leaderboards and ratings alike, if any.
std::optional<pb::Exclusion> find_race_exclusion(const RaceSnapshot& race) {
  if (race.called_off == AbortKind::Void) return pb::EXCLUSION_VOID;
  if (is_ranked(race.options)) return std::nullopt;
  if (race.options.no_limits) return pb::EXCLUSION_NO_LIMITS;
  return race.options.practice ? pb::EXCLUSION_PRACTICE : pb::EXCLUSION_GHOST;
}

Result<std::string, pb::Exclusion> select_leaderboard(const RaceSnapshot& race,
                                                      const Standing& standing,
                                                      bool is_repeated_daily_attempt) {
  const ModeInfo& mode = get_mode_info(race.options.mode);
  if (const auto exclusion = find_race_exclusion(race)) return std::unexpected(*exclusion);
  if (!mode.has_leaderboard) return std::unexpected(pb::EXCLUSION_MODE_NOT_LISTED);
  // An interruption gives extra thinking time, so it unranks a result, except in the daily
  // challenge, which has no second attempt.
  if (standing.was_interrupted && !mode.has_daily_seed)
    return std::unexpected(pb::EXCLUSION_INTERRUPTED);
  if (is_repeated_daily_attempt) return std::unexpected(pb::EXCLUSION_REPEATED_DAILY);
  if (standing.sort_key <= 0) return std::unexpected(pb::EXCLUSION_NOT_PLAYED);
  return make_leaderboard_key(race.options, standing.player.bot);
}

// Racers who left share the last place, and racers who never moved share the one before it.
Result<uint32_t, pb::Exclusion> get_place_for_rating(const Standing& standing,
                                                     std::span<const Standing> standings) {
  if (standing.player.bot) return std::unexpected(pb::EXCLUSION_BOT);
  if (standing.was_interrupted) return std::unexpected(pb::EXCLUSION_INTERRUPTED);
  if (has_withdrawn(standing)) return std::unexpected(pb::EXCLUSION_NOT_PLAYED);
  if (standing.has_played()) return get_counted_place(standing, standings);
  return standing.left ? UINT32_MAX : UINT32_MAX - 1;
}

Result<uint32_t, pb::Exclusion> select_rated_place(const RaceSnapshot& race,
                                                   const Standing& standing) {
  if (const auto exclusion = find_race_exclusion(race)) return std::unexpected(*exclusion);
  if (!is_rated(race.options)) return std::unexpected(pb::EXCLUSION_OPTIONS_NOT_RATED);
  const auto place = get_place_for_rating(standing, race.standings);
  if (!place) return place;
  pb::Exclusion exclusion = pb::EXCLUSION_NO_RIVAL;
  for (const Standing& other : race.standings) {
    const auto other_place = get_place_for_rating(other, race.standings);
    if (other_place && *other_place != *place) return place;
    if (other.was_interrupted && !other.player.bot) exclusion = pb::EXCLUSION_INTERRUPTED;
  }
  return std::unexpected(exclusion);
}

std::optional<Millis> get_sprint_time(const RaceSnapshot& race, const Standing& standing) {
  if (!has_goal(race.options.mode) || !is_ranked(race.options) || standing.was_interrupted)
    return std::nullopt;
  if (standing.time) return std::max<Millis>(*standing.time, Millis(1));
  // Failing to finish is penalized, unless somebody else aborted the race.
  if (race.called_off != AbortKind::None && !standing.left && !standing.aborted_race)
    return std::nullopt;
  return limits::kMaxRaceDuration;
}

}  // namespace

ResultClassification classify_result(const RaceSnapshot& race, const Standing& standing,
                                     bool is_repeated_daily_attempt) {
  const bool is_game = race.ended && race.called_off != AbortKind::Void &&
                       !has_withdrawn(standing) && std::ranges::any_of(race.standings, has_moved);
  return {.is_game = is_game,
          .is_win = is_game && is_win(standing, race.standings),
          .leaderboard = select_leaderboard(race, standing, is_repeated_daily_attempt),
          .rated_place = select_rated_place(race, standing),
          .can_be_personal_best = !has_goal(race.options.mode) || standing.time.has_value(),
          .sprint_time = get_sprint_time(race, standing)};
}

bool is_win(const Standing& standing, std::span<const Standing> standings) {
  if (!standing.has_played() || get_counted_place(standing, standings) != 1) return false;
  const size_t rival_count = standings.size() - 1 - std::ranges::count_if(standings, has_withdrawn);
  return rival_count > 0 && count_beaten_rivals(standing, standings) == rival_count;
}

uint32_t count_series_points(const Standing& standing, std::span<const Standing> standings) {
  return standing.has_played() ? 1 + count_beaten_rivals(standing, standings) : 0;
}

}  // namespace race2048::server
