#include "server/store/tables/derived/result_row.h"

#include <ranges>

#include "server/store/engine/sql.h"
#include "server/store/tables/derived/batch_statement.h"
#include "shared/wire/leaderboard_keys.h"
#include "shared/wire/limits.h"

namespace race2048::server {
namespace {

constexpr size_t kResultsPerRead = 16 * limits::kMaxRoomPlayers;

constexpr const char* kSelectResultRows = R"(
    SELECT total_games, total_wins, rating_mu, rating_sigma, rating, rating_change, id, race, player,
           tick, played_on, struck, is_game, is_win, moves, left_early, list, not_listed, merit,
           lap_ms, rated_place
    FROM results )";

// The columns of kSelectResultRows. A lookup by name would double the time of a recomputation.
enum class ResultColumn : uint8_t {
  TotalGames,
  TotalWins,
  Mu,
  Sigma,
  RatingPoints,
  RatingDifference,
  Id,
  Race,
  Player,
  Tick,
  Day,
  Struck,
  IsGame,
  IsWin,
  Moves,
  LeftEarly,
  List,
  NotListed,
  Merit,
  LapMs,
  RatedPlace
};

Cell get_cell(const Rows& row, ResultColumn column) { return row[static_cast<int>(column)]; }

PlayerTotals parse_totals(const Rows& row) {
  PlayerTotals totals{get_cell(row, ResultColumn::TotalGames).to_integer(),
                      get_cell(row, ResultColumn::TotalWins).to_integer()};
  if (const Cell mu = get_cell(row, ResultColumn::Mu); !mu.is_null())
    totals.rating = Rating{mu.to_double(), get_cell(row, ResultColumn::Sigma).to_double()};
  return totals;
}

Millis get_counted_sprint_time(int64_t lap_ms, bool is_struck) {
  return is_struck ? limits::kMaxRaceDuration : Millis(lap_ms);
}

ResultRow parse_result_row(const Rows& row) {
  using Column = ResultColumn;
  const auto get_integer = [&](Column column) { return get_cell(row, column).to_integer(); };
  ResultRow result{
      .id = get_integer(Column::Id),
      .race = get_integer(Column::Race),
      .player = static_cast<PlayerId>(get_integer(Column::Player)),
      .tick = get_integer(Column::Tick),
      .day = get_cell(row, Column::Day).to_string(),
      .has_played = get_integer(Column::Moves) > 0 && get_integer(Column::LeftEarly) == 0,
      .leaderboard = get_cell(row, Column::List).to_string(),
      .derived = {parse_totals(row)}};
  if (const auto points = static_cast<int>(get_integer(Column::RatingPoints)); points > 0)
    result.derived.rating_change = {points,
                                    static_cast<int>(get_integer(Column::RatingDifference))};
  const bool is_struck = get_integer(Column::Struck) != 0;
  if (const int64_t lap_ms = get_integer(Column::LapMs); lap_ms > 0 && !result.leaderboard.empty())
    result.sprint_time = get_counted_sprint_time(lap_ms, is_struck);
  if (is_struck) return result;

  result.is_game = get_integer(Column::IsGame) != 0;
  result.is_win = get_integer(Column::IsWin) != 0;
  if (const int64_t merit = get_integer(Column::Merit);
      merit > 0 && !result.leaderboard.empty() && get_integer(Column::NotListed) == 0)
    result.sort_key = merit;
  if (const int64_t place = get_integer(Column::RatedPlace); place > 0)
    result.rated_place = static_cast<uint32_t>(place);
  return result;
}

template <class... Parameters>
std::vector<ResultRow> select_results(Database& database, const char* clauses,
                                      const Parameters&... parameters) {
  std::vector<ResultRow> results;
  for (Rows rows = run_query(database, std::string(kSelectResultRows) + clauses, parameters...);
       rows.next_row();) {
    results.push_back(parse_result_row(rows));
  }
  return results;
}

}  // namespace

std::vector<ResultRow> read_results_from(Database& database, int64_t first_tick) {
  std::vector<ResultRow> results = select_results(database, "WHERE tick >= ? ORDER BY tick LIMIT ?",
                                                  first_tick, kResultsPerRead);
  if (results.size() == kResultsPerRead) {
    const int64_t last_race = results.back().race;
    while (results.back().race == last_race) results.pop_back();
  }
  return results;
}

std::vector<ResultRow> read_player_results(Database& database, PlayerId player,
                                           const std::string& leaderboard) {
  if (leaderboard == kRatingLeaderboardKey)
    return select_results(database, "WHERE player = ? AND rating > 0 ORDER BY tick", player);
  return select_results(database, "WHERE player = ? AND list = ? ORDER BY tick", player,
                        leaderboard);
}

// A union, not a join: each branch is an index lookup whatever the planner's statistics are.
std::vector<PlayerTotals> read_totals_before(Database& database,
                                             std::span<const ResultRow* const> results) {
  BatchStatement query({.row = R"(
      SELECT * FROM (
        SELECT total_games, total_wins, rating_mu, rating_sigma, ? AS input_index FROM results
        WHERE player = ? AND tick < ? ORDER BY tick DESC LIMIT 1) AS earlier)",
                        .separator = " UNION ALL"});
  for (const auto [index, result] : std::views::enumerate(results))
    query.add_row(index, result->player, result->tick);
  std::vector<PlayerTotals> totals(results.size());
  query.run_query(
      database, [&](const Rows& row) { totals[row[4].to_integer<size_t>()] = parse_totals(row); });
  return totals;
}

// With a parameter as its LIMIT, PostgreSQL would plan the query again at each execution.
std::vector<std::vector<Millis>> read_sprint_times_before(
    Database& database, std::span<const ResultRow* const> results) {
  BatchStatement query({.row = R"(
      SELECT * FROM (
        SELECT ? AS input_index, lap_ms, struck, tick FROM results
        WHERE player = ? AND tick < ? AND list = ? AND lap_ms > 0
        ORDER BY tick DESC LIMIT 4) AS earlier)",
                        .separator = " UNION ALL",
                        .suffix = " ORDER BY tick"});
  for (const auto [index, result] : std::views::enumerate(results))
    query.add_row(index, result->player, result->tick, result->leaderboard);
  std::vector<std::vector<Millis>> times(results.size());
  query.run_query(database, [&](const Rows& row) {
    times[row[0].to_integer<size_t>()].push_back(
        get_counted_sprint_time(row[1].to_integer(), row[2].to_integer<bool>()));
  });
  return times;
}

void write_derived_columns(Database& database, std::span<const ResultRow* const> results) {
  BatchStatement update({.prefix = R"(
      UPDATE results SET total_games = column2, total_wins = column3, rating_mu = column4,
                         rating_sigma = column5, rating = column6, rating_change = column7
      FROM (VALUES )",
                         .row = "(?, ?, ?, ?, ?, ?, ?)",
                         .suffix = ") AS derived WHERE id = column1"});
  for (const ResultRow* result : results) {
    const auto& [totals, change] = result->derived;
    update.add_row(result->id, totals.game_count, totals.win_count,
                   totals.rating ? std::optional(totals.rating->mu) : std::nullopt,
                   totals.rating ? std::optional(totals.rating->sigma) : std::nullopt,
                   change ? std::optional(change->new_points) : std::nullopt,
                   change ? std::optional(change->difference) : std::nullopt);
  }
  update.execute_sql(database);
}

void write_player_totals(Database& database, std::span<const PlayerId> players, int64_t last_tick) {
  BatchStatement update({.prefix = R"(
      UPDATE players SET (games, wins, mu, sigma) = (
        SELECT total_games, total_wins, rating_mu, rating_sigma FROM results
        WHERE player = players.id ORDER BY tick DESC LIMIT 1)
      FROM (VALUES )",
                         .row = "(?, ?)",
                         .suffix = R"() AS derived
      WHERE id = column1 AND column2 >= (SELECT max(tick) FROM results WHERE player = column1))"});
  for (const PlayerId player : players) update.add_row(player, last_tick);
  update.execute_sql(database);
}

}  // namespace race2048::server
