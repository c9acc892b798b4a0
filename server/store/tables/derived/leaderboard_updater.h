// Brings the table `bests` into line with results, one result at a time. A row changes only when a
// result supersedes it or no longer supports it, so leaderboards stay complete meanwhile.
#pragma once

#include <array>
#include <map>
#include <set>

#include "server/store/tables/derived/rank_index.h"
#include "server/store/tables/derived/result_row.h"
#include "shared/wire/leaderboard_keys.h"

namespace race2048::server {

// Converts a sort key of the Rating leaderboard to displayed points.
int to_rating_points(int64_t sort_key);

// It caches what it reads, so it must not outlive its transaction.
class LeaderboardUpdater {
 public:
  LeaderboardUpdater(Database& database, std::set<std::string>& changed_leaderboards)
      : database_(database), changed_leaderboards_(changed_leaderboards) {}

  // Call in the order of ticks, once the derived columns of `results` are stored.
  // `previous_columns` holds their values before that.
  void apply_results(std::span<const ResultRow> results,
                     std::span<const DerivedColumns> previous_columns);

  // Rebuilds the rows of `player` on `leaderboard` in the periods that contain `day`, after one of
  // their results has moved to another day.
  void rebuild_rows(PlayerId player, const std::string& leaderboard, const std::string& day);

 private:
  using PeriodKeys = std::array<std::string, kPeriods.size()>;

  // One player's rows on one leaderboard.
  struct PlayerRows {
    PlayerId player{};
    pb::Measure measure = pb::MEASURE_BEST;
    std::string source_leaderboard;  // That of the results; for a mean of five, the Sprint's.
    std::string leaderboard;
    std::vector<Millis> recent_times;  // For a mean of five.
    bool has_read_recent_times = false;
    std::optional<std::vector<ResultRow>> history;  // Once read.
  };

  PlayerRows& get_player_rows(PlayerId player, pb::Measure measure,
                              const std::string& source_leaderboard);
  const PeriodKeys& get_period_keys(const std::string& day);
  RankIndex& get_rank_index(const std::string& leaderboard, const std::string& period);
  void flush_rows();
  void read_missing_sprint_times(std::span<const ResultRow> results);
  void set_row(const PlayerRows& rows, const std::string& period,
               const std::optional<RankIndex::Row>& row);
  void update_rows(pb::Measure measure, const std::string& leaderboard, const ResultRow& result);
  std::optional<RankIndex::Row> find_best_row(PlayerRows& rows, const std::string& period);

  Database& database_;
  std::set<std::string>& changed_leaderboards_;
  std::map<std::tuple<PlayerId, pb::Measure, std::string>, PlayerRows> player_rows_;
  std::map<std::string, std::map<std::string, RankIndex>> rank_indices_;  // By list and period.
  std::map<std::string, PeriodKeys> period_keys_by_day_;
};

}  // namespace race2048::server
