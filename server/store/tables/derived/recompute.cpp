#include "server/store/tables/derived/recompute.h"

#include <algorithm>
#include <ranges>

#include "server/store/engine/sql.h"
#include "server/store/session_state.h"
#include "server/store/tables/derived/leaderboard_updater.h"

namespace race2048::server {
namespace {

// The results that are read and written together. The deadline is checked between such steps.
constexpr size_t kResultsPerStep = 256;

bool is_same_race(const ResultRow& left, const ResultRow& right) { return left.race == right.race; }

// The shortest prefix of `results` that has `min_count` results and splits no race, or all of it.
std::span<ResultRow> take_whole_races(std::span<ResultRow> results, size_t min_count) {
  size_t count = std::min(min_count, results.size());
  while (count < results.size() && is_same_race(results[count - 1], results[count])) ++count;
  return results.first(count);
}

// On entry, the derived columns of `results` hold each player's rating before the race.
void apply_ratings(std::span<ResultRow> results) {
  std::vector<RatingInput> inputs;
  std::vector<DerivedColumns*> outputs;
  for (ResultRow& result : results) {
    if (!result.rated_place) continue;
    inputs.push_back(
        {result.derived.totals.rating.value_or(Rating()), *result.rated_place, result.has_played});
    outputs.push_back(&result.derived);
  }
  // A strike can leave a result without a rival.
  if (std::ranges::adjacent_find(inputs, std::not_equal_to(), &RatingInput::place) == inputs.end())
    return;
  const std::vector<Rating> ratings = compute_ratings(inputs);
  for (const auto& [input, rating, output] : std::views::zip(inputs, ratings, outputs)) {
    output->totals.rating = rating;
    output->rating_change = {rating.to_points(), rating.to_points() - input.rating.to_points()};
  }
}

// Derives consecutive races within one transaction, and writes only what differs.
class RaceDeriver {
 public:
  RaceDeriver(Database& database, std::set<std::string>& changed_leaderboards)
      : database_(database), leaderboards_(database, changed_leaderboards) {}

  // `results` holds whole races, and is not empty.
  void derive_races(std::span<ResultRow> results) {
    read_missing_totals(results);
    const auto previous_columns =
        results | std::views::transform(&ResultRow::derived) | std::ranges::to<std::vector>();
    for (const std::span<ResultRow> race : results | std::views::chunk_by(is_same_race))
      derive_race(race);

    std::vector<const ResultRow*> changed_results;
    for (const auto& [result, previous] : std::views::zip(results, previous_columns)) {
      if (result.derived != previous) changed_results.push_back(&result);
    }
    write_derived_columns(database_, changed_results);
    leaderboards_.apply_results(results, previous_columns);
    last_tick_ = results.back().tick;
  }

  void write_players() {
    write_player_totals(database_, std::views::keys(totals_) | std::ranges::to<std::vector>(),
                        last_tick_);
  }

 private:
  void read_missing_totals(std::span<const ResultRow> results) {
    std::vector<const ResultRow*> first_results;
    for (const ResultRow& result : results) {
      if (totals_.try_emplace(result.player).second) first_results.push_back(&result);
    }
    for (const auto& [result, totals] :
         std::views::zip(first_results, read_totals_before(database_, first_results)))
      totals_[result->player] = totals;
  }

  void derive_race(std::span<ResultRow> results) {
    for (ResultRow& result : results) {
      result.derived = {totals_[result.player]};
      result.derived.totals.game_count += result.is_game ? 1 : 0;
      result.derived.totals.win_count += result.is_win ? 1 : 0;
    }
    apply_ratings(results);
    for (const ResultRow& result : results) totals_[result.player] = result.derived.totals;
  }

  Database& database_;
  LeaderboardUpdater leaderboards_;
  std::map<PlayerId, PlayerTotals> totals_;  // After the last race that was derived.
  int64_t last_tick_ = 0;                    // Of that race's last result.
};

std::optional<int64_t> find_recompute_tick(Database& database) {
  return find_integer(database,
                      "SELECT recompute_tick FROM server WHERE recompute_tick IS NOT NULL");
}

void run_recompute_slice(Database& database, int64_t first_tick, Instant deadline,
                         std::set<std::string>& changed_leaderboards) {
  execute_sql(database, "UPDATE server SET recompute_tick = ?",
              recompute_results(database, first_tick, deadline, changed_leaderboards));
}

}  // namespace

std::optional<int64_t> recompute_results(Database& database, int64_t first_tick, Instant deadline,
                                         std::set<std::string>& changed_leaderboards) {
  RaceDeriver deriver(database, changed_leaderboards);
  bool is_overdue = false;
  for (auto results = read_results_from(database, first_tick); !results.empty();
       results = read_results_from(database, results.back().tick + 1)) {
    for (std::span remaining = results; !remaining.empty();) {
      if (is_overdue) {
        deriver.write_players();
        return remaining.front().tick;
      }
      const std::span step =
          take_whole_races(remaining, Clock::now() < deadline ? kResultsPerStep : 1);
      deriver.derive_races(step);
      remaining = remaining.subspan(step.size());
      is_overdue = Clock::now() >= deadline;
    }
  }
  deriver.write_players();
  return std::nullopt;
}

void recompute_from_result(const QueryContext& context, int64_t result,
                           std::set<std::string>& changed_leaderboards) {
  Database& database = context.database;
  const int64_t race_tick = query_integer(
      database,
      "SELECT min(tick) FROM results WHERE race = (SELECT race FROM results WHERE id = ?)", result);
  run_recompute_slice(database,
                      std::min(race_tick, find_recompute_tick(database).value_or(race_tick)),
                      Clock::now() + kRecomputeSliceDuration, changed_leaderboards);
  context.session.has_background_work = true;
}

bool is_recompute_pending(Database& database) { return find_recompute_tick(database).has_value(); }

void continue_recompute(Database& database, Instant deadline,
                        std::set<std::string>& changed_leaderboards) {
  if (const auto tick = find_recompute_tick(database))
    run_recompute_slice(database, *tick, deadline, changed_leaderboards);
}

}  // namespace race2048::server
