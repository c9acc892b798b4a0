#include "tests/support/recount.h"

#include <gtest/gtest.h>

#include <cmath>
#include <format>
#include <map>
#include <ranges>
#include <set>

#include "server/rooms/rating.h"
#include "server/store/engine/sql.h"
#include "server/store/tables/derived/periods.h"
#include "server/store/tables/derived/recompute.h"
#include "shared/wire/leaderboard_keys.h"
#include "shared/wire/limits.h"

namespace race2048 {
namespace {

using server::Rows;

// By leaderboard, period and player: the sort key, tie-breaker and result.
using BestRows =
    std::map<std::tuple<std::string, std::string, int64_t>, std::tuple<int64_t, int64_t, int64_t>>;

struct ResultIdentity {
  explicit ResultIdentity(const Rows& row)
      : id(row["id"].to_integer()),
        player(row["player"].to_integer()),
        tick(row["tick"].to_integer()),
        day(row["played_on"].to_string()) {}

  int64_t id;
  int64_t player;
  int64_t tick;
  std::string day;
};

void add_candidate(BestRows& rows, const std::string& leaderboard, const ResultIdentity& result,
                   int64_t sort_key) {
  for (const pb::Period period : kPeriods) {
    const std::tuple candidate(sort_key, -result.tick, result.id);
    const auto [row, is_new] = rows.try_emplace(
        {leaderboard, server::make_period_key(period, result.day), result.player}, candidate);
    if (leaderboard == kRatingLeaderboardKey || sort_key > std::get<0>(row->second))
      row->second = candidate;
  }
}

void recount_leaderboards(server::Database& database, BestRows& expected) {
  std::map<std::pair<int64_t, std::string>, std::vector<int64_t>> sprint_times;
  for (Rows row = run_query(database, "SELECT * FROM results WHERE list IS NOT NULL ORDER BY tick");
       row.next_row();) {
    const ResultIdentity result(row);
    const std::string leaderboard = row["list"].to_string();
    const bool is_struck = row["struck"].to_integer<bool>();
    if (!is_struck && row["not_listed"].to_integer() == 0 && row["merit"].to_integer() > 0)
      add_candidate(expected, leaderboard, result, row["merit"].to_integer());
    if (row["lap_ms"].is_null()) continue;
    auto& times = sprint_times[{result.player, leaderboard}];
    times.push_back(is_struck ? limits::kMaxRaceDuration.count() : row["lap_ms"].to_integer());
    if (times.size() < 5) continue;
    add_candidate(expected, make_mean_leaderboard_key(leaderboard), result,
                  -std::ranges::fold_left(std::span(times).last(5), int64_t{0}, std::plus()) / 5);
  }
}

void recount_ratings(server::Database& database, BestRows& expected) {
  std::map<int64_t, server::Rating> ratings;
  std::vector<std::string> expected_changes;
  for (Rows race = run_query(database, "SELECT race FROM results GROUP BY race ORDER BY min(tick)");
       race.next_row();) {
    std::vector<ResultIdentity> results;
    std::vector<server::RatingInput> inputs;
    std::set<uint32_t> places;
    for (Rows row = run_query(database, R"(
             SELECT * FROM results WHERE race = ? AND rated_place > 0 AND struck = 0 ORDER BY tick)",
                              race[0].to_integer());
         row.next_row();) {
      const auto rating = ratings.find(results.emplace_back(row).player);
      inputs.push_back({rating != ratings.end() ? rating->second : server::Rating(),
                        row["rated_place"].to_integer<uint32_t>(),
                        row["moves"].to_integer() > 0 && row["left_early"].to_integer() == 0});
      places.insert(inputs.back().place);
    }
    if (places.size() < 2) continue;
    for (const auto& [result, input, rating] :
         std::views::zip(results, inputs, server::compute_ratings(inputs))) {
      ratings[result.player] = rating;
      add_candidate(expected, kRatingLeaderboardKey, result, std::llround(rating.mu * 1e9));
      expected_changes.push_back(std::format("{} {} {} ", result.id, rating.to_points(),
                                             rating.to_points() - input.rating.to_points()));
    }
  }
  EXPECT_EQ(format_rows(
                database,
                "SELECT id, rating, rating_change FROM results WHERE rating > 0 ORDER BY tick", 3),
            expected_changes);
  for (Rows row = run_query(database, "SELECT id, mu, sigma FROM players"); row.next_row();) {
    const auto rating = ratings.find(row[0].to_integer());
    ASSERT_EQ(row[1].is_null(), rating == ratings.end()) << "player " << row[0].to_integer();
    if (rating == ratings.end()) continue;
    EXPECT_EQ(row[1].to_double(), rating->second.mu);
    EXPECT_EQ(row[2].to_double(), rating->second.sigma);
  }
}

void check_rank_buckets(server::Database& database) {
  EXPECT_EQ(query_integer(database, "SELECT CAST(sum(size) AS INTEGER) FROM rungs"),
            query_integer(database, "SELECT count(*) FROM bests"));
  EXPECT_EQ(query_integer(database, R"(
      SELECT count(*) FROM rungs AS own
      WHERE (SELECT sum(size) FROM rungs WHERE list = own.list AND period = own.period
             AND (merit, earliness) >= (own.merit, own.earliness))
         <> (SELECT count(*) FROM bests WHERE list = own.list AND period = own.period
             AND (merit, earliness) >= (own.merit, own.earliness)))"),
            0);
}

}  // namespace

void check_derived_data(server::Database& database) {
  ASSERT_FALSE(server::is_recompute_pending(database));
  EXPECT_EQ(format_rows(database, "SELECT id, games, wins FROM players ORDER BY id", 3),
            format_rows(database, R"(
                SELECT id,
                  (SELECT count(*) FROM results WHERE player = players.id AND is_game > struck),
                  (SELECT count(*) FROM results WHERE player = players.id AND is_win > struck)
                FROM players ORDER BY id)",
                        3));
  BestRows expected;
  recount_leaderboards(database, expected);
  recount_ratings(database, expected);
  BestRows stored;
  for (Rows row =
           run_query(database, "SELECT list, period, player, merit, earliness, result FROM bests");
       row.next_row();) {
    stored[{row[0].to_string(), row[1].to_string(), row[2].to_integer()}] = {
        row[3].to_integer(), row[4].to_integer(), row[5].to_integer()};
  }
  EXPECT_EQ(stored, expected);
  check_rank_buckets(database);
}

std::vector<std::string> format_rows(server::Database& database, const std::string& sql,
                                     int column_count, const std::vector<int>& text_columns) {
  std::vector<std::string> lines;
  for (Rows row = run_query(database, sql); row.next_row();) {
    std::string& line = lines.emplace_back();
    for (int column = 0; column < column_count; ++column) {
      line += std::ranges::contains(text_columns, column)
                  ? row[column].to_string()
                  : std::to_string(row[column].to_integer());
      line += ' ';
    }
  }
  return lines;
}

std::vector<std::string> format_derived_data(server::Database& database) {
  std::vector<std::string> lines =
      format_rows(database, "SELECT id, games, wins FROM players ORDER BY id", 3);
  lines.append_range(
      format_rows(database, "SELECT id, rating, rating_change FROM results ORDER BY id", 3));
  lines.append_range(format_rows(database, R"(
      SELECT list, period, player, merit, result FROM bests ORDER BY list, period, merit, earliness)",
                                 5, {0, 1}));
  return lines;
}

}  // namespace race2048
