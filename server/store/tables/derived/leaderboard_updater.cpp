#include "server/store/tables/derived/leaderboard_updater.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "server/store/tables/derived/periods.h"

namespace race2048::server {
namespace {

constexpr size_t kMeanSampleCount = 5;  // read_sprint_times_before() returns one fewer.
constexpr double kSortKeyPerMu = 1e9;

// For a mean of five, `recent_times` holds the preceding times, and receives that of `result`.
std::optional<int64_t> compute_row_sort_key(pb::Measure measure, const ResultRow& result,
                                            std::vector<Millis>& recent_times) {
  if (measure == pb::MEASURE_BEST) return result.sort_key;
  if (measure == pb::MEASURE_RATING) {
    const auto& [totals, rating_change] = result.derived;
    if (!rating_change || !totals.rating) return std::nullopt;
    return std::llround(totals.rating->mu * kSortKeyPerMu);
  }
  if (!result.sprint_time) return std::nullopt;
  if (recent_times.size() == kMeanSampleCount) recent_times.erase(recent_times.begin());
  recent_times.push_back(*result.sprint_time);
  if (recent_times.size() < kMeanSampleCount) return std::nullopt;
  const Millis sum = std::ranges::fold_left(recent_times, Millis(), std::plus());
  return -(sum.count() / std::ssize(recent_times));
}

// The row that `result` would have if it were its player's only one.
std::optional<RankIndex::Row> make_candidate_row(pb::Measure measure, const ResultRow& result,
                                                 std::vector<Millis>& recent_times) {
  return compute_row_sort_key(measure, result, recent_times).transform([&](int64_t sort_key) {
    return RankIndex::Row{{sort_key, -result.tick}, result.id};
  });
}

// The rating's leaderboard shows a player's latest result, and every other their best.
bool supersedes_row(pb::Measure measure, const std::optional<RankIndex::Row>& candidate,
                    const std::optional<RankIndex::Row>& row) {
  if (!candidate || !row) return candidate.has_value();
  return measure == pb::MEASURE_RATING ? candidate->key.tie_breaker <= row->key.tie_breaker
                                       : candidate->key >= row->key;
}

}  // namespace

int to_rating_points(int64_t sort_key) {
  return Rating{static_cast<double>(sort_key) / kSortKeyPerMu}.to_points();
}

void LeaderboardUpdater::apply_results(std::span<const ResultRow> results,
                                       std::span<const DerivedColumns> previous_columns) {
  read_missing_sprint_times(results);
  for (const auto& [result, previous] : std::views::zip(results, previous_columns)) {
    if (!result.leaderboard.empty()) update_rows(pb::MEASURE_BEST, result.leaderboard, result);
    if (result.sprint_time) update_rows(pb::MEASURE_MEAN_OF_FIVE, result.leaderboard, result);
    if (previous.rating_change || result.derived.rating_change)
      update_rows(pb::MEASURE_RATING, kRatingLeaderboardKey, result);
  }
  flush_rows();
}

void LeaderboardUpdater::rebuild_rows(PlayerId player, const std::string& leaderboard,
                                      const std::string& day) {
  PlayerRows& rows = get_player_rows(player, pb::MEASURE_BEST, leaderboard);
  for (const std::string& period : get_period_keys(day))
    set_row(rows, period, find_best_row(rows, period));
  flush_rows();
}

void LeaderboardUpdater::flush_rows() {
  for (auto& by_period : std::views::values(rank_indices_)) {
    for (RankIndex& rank_index : std::views::values(by_period)) rank_index.flush_rows();
  }
}

void LeaderboardUpdater::read_missing_sprint_times(std::span<const ResultRow> results) {
  std::vector<const ResultRow*> first_results;
  std::vector<PlayerRows*> outputs;
  for (const ResultRow& result : results) {
    if (!result.sprint_time) continue;
    PlayerRows& rows = get_player_rows(result.player, pb::MEASURE_MEAN_OF_FIVE, result.leaderboard);
    if (std::exchange(rows.has_read_recent_times, true)) continue;
    first_results.push_back(&result);
    outputs.push_back(&rows);
  }
  for (const auto& [rows, times] :
       std::views::zip(outputs, read_sprint_times_before(database_, first_results)))
    rows->recent_times = times;
}

void LeaderboardUpdater::update_rows(pb::Measure measure, const std::string& leaderboard,
                                     const ResultRow& result) {
  PlayerRows& rows = get_player_rows(result.player, measure, leaderboard);
  const auto candidate = make_candidate_row(measure, result, rows.recent_times);
  for (const std::string& period : get_period_keys(result.day)) {
    const auto row = get_rank_index(rows.leaderboard, period).find(rows.player);
    if (supersedes_row(measure, candidate, row)) {
      set_row(rows, period, candidate);
    } else if (row && row->result == result.id) {
      set_row(rows, period, find_best_row(rows, period));
    }
  }
}

std::optional<RankIndex::Row> LeaderboardUpdater::find_best_row(PlayerRows& rows,
                                                                const std::string& period) {
  // Ratings change during a recomputation. The columns that other measures read do not.
  if (!rows.history || rows.measure == pb::MEASURE_RATING)
    rows.history = read_player_results(database_, rows.player, rows.source_leaderboard);
  std::optional<RankIndex::Row> best;
  std::vector<Millis> recent_times;
  for (const ResultRow& result : *rows.history) {
    const auto candidate = make_candidate_row(rows.measure, result, recent_times);
    if (supersedes_row(rows.measure, candidate, best) &&
        std::ranges::contains(get_period_keys(result.day), period))
      best = candidate;
  }
  return best;
}

LeaderboardUpdater::PlayerRows& LeaderboardUpdater::get_player_rows(
    PlayerId player, pb::Measure measure, const std::string& source_leaderboard) {
  const auto [entry, is_new] = player_rows_.try_emplace({player, measure, source_leaderboard});
  if (is_new) {
    entry->second = {player, measure, source_leaderboard,
                     measure == pb::MEASURE_MEAN_OF_FIVE
                         ? make_mean_leaderboard_key(source_leaderboard)
                         : source_leaderboard};
  }
  return entry->second;
}

const LeaderboardUpdater::PeriodKeys& LeaderboardUpdater::get_period_keys(const std::string& day) {
  const auto [entry, is_new] = period_keys_by_day_.try_emplace(day);
  if (is_new) {
    std::ranges::transform(kPeriods, entry->second.begin(),
                           [&](pb::Period period) { return make_period_key(period, day); });
  }
  return entry->second;
}

RankIndex& LeaderboardUpdater::get_rank_index(const std::string& leaderboard,
                                              const std::string& period) {
  return rank_indices_[leaderboard]
      .try_emplace(period, database_, leaderboard, period)
      .first->second;
}

void LeaderboardUpdater::set_row(const PlayerRows& rows, const std::string& period,
                                 const std::optional<RankIndex::Row>& row) {
  RankIndex& rank_index = get_rank_index(rows.leaderboard, period);
  const auto old_row = rank_index.find(rows.player);
  if (old_row == row) return;
  rank_index.replace_row(rows.player, old_row, row);
  changed_leaderboards_.insert(rows.leaderboard);
}

}  // namespace race2048::server
