#include "server/store/tables/entries.h"

#include <algorithm>
#include <bit>
#include <format>
#include <unordered_map>

#include "server/store/engine/sql.h"
#include "server/store/tables/daily.h"
#include "server/store/tables/players.h"
#include "shared/base/join.h"
#include "shared/wire/limits.h"

namespace race2048::server {
namespace {

constexpr int kGamesPerPage = 50;

void read_ratings(Database& database, PlayerId player, pb::PlayerPage& page) {
  Rows rows = run_query(database, R"(
      SELECT rating, rating_change FROM results WHERE player = ? AND rating > 0
      ORDER BY tick DESC LIMIT ?)",
                        player, limits::kMaxChartPoints - 1);
  int initial_rating = 0;
  while (rows.next_row()) {
    page.add_ratings(rows[0].to_integer<uint32_t>());
    initial_rating = rows[0].to_integer<int>() - rows[1].to_integer<int>();
  }
  if (initial_rating > 0) page.add_ratings(initial_rating);
  std::ranges::reverse(*page.mutable_ratings());
}

// The columns that read_entries() selects. A lookup by name for each cell would slow an export.
enum EntryColumn : uint8_t {
  ResultIdColumn,
  PlayerColumn,
  NameColumn,
  BotColumn,
  PlaceColumn,
  ScoreColumn,
  TimeMsColumn,
  MovesColumn,
  BoardColumn,
  LeftEarlyColumn,
  PlayedAtColumn,
  RatingColumn,
  RatingChangeColumn,
  UidColumn,
  HasReplayColumn,
  DayColumn
};

// `seeds` caches the revealed seed of each day.
pb::Entry read_entry(Database& database, const Rows& row,
                     std::map<std::string, std::string>& seeds) {
  pb::Entry entry;
  pb::Performance& performance = *entry.mutable_performance();
  *performance.mutable_player() =
      to_player_message({row[PlayerColumn].to_integer<PlayerId>(), row[NameColumn].to_string(),
                         row[BotColumn].to_integer<bool>()});
  performance.set_rank(row[PlaceColumn].to_integer<uint32_t>());
  performance.set_score(row[ScoreColumn].to_integer());
  performance.set_time_ms(row[TimeMsColumn].to_integer<uint32_t>());
  performance.set_moves(row[MovesColumn].to_integer<uint32_t>());
  performance.set_left(row[LeftEarlyColumn].to_integer<bool>());
  entry.set_played_at(row[PlayedAtColumn].to_integer());
  entry.set_result_id(row[ResultIdColumn].to_integer());
  entry.set_rating(row[RatingColumn].to_integer<uint32_t>());
  entry.set_rating_change(row[RatingChangeColumn].to_integer<int>());

  if (const std::string day = row[DayColumn].to_string(); !day.empty()) {
    if (!seeds.contains(day)) seeds[day] = get_published_daily_seed(database, day);
    entry.set_seed(seeds[day]);
    if (entry.seed().empty()) return entry;
  }
  performance.set_board(row[BoardColumn].to_string());
  if (row[HasReplayColumn].to_integer<bool>()) entry.set_race_id(row[UidColumn].to_string());
  return entry;
}

}  // namespace

std::vector<pb::Entry> read_entries(Database& database, std::span<const int64_t> results) {
  // One statement, to save round trips. The ids are padded to a power of two, which limits the
  // number of prepared statements.
  std::vector<Value> ids(std::bit_ceil(results.size()));
  std::ranges::transform(results, ids.begin(), to_value<int64_t>);
  Rows rows(database.run_query(std::format(R"(
      SELECT results.id, player, name, bot, place, score, time_ms, moves, board, left_early,
             played_at, rating, rating_change, races.uid,
             CASE WHEN ended_at IS NOT NULL AND length(log) > 0 THEN 1 ELSE 0 END, day
      FROM results JOIN players ON players.id = player JOIN races ON races.id = race
      WHERE results.id IN ({}))",
                                           join_strings(std::views::repeat('?', ids.size()), ",")),
                               ids));
  // A result can be requested twice: on a page, and as the viewer's own.
  std::unordered_multimap<int64_t, size_t> indices_by_result;
  for (size_t index = 0; index < results.size(); ++index)
    indices_by_result.emplace(results[index], index);
  std::vector<pb::Entry> entries(results.size());
  std::map<std::string, std::string> seeds;
  while (rows.next_row()) {
    for (auto [match, end] = indices_by_result.equal_range(rows[ResultIdColumn].to_integer());
         match != end; ++match)
      entries[match->second] = read_entry(database, rows, seeds);
  }
  return entries;
}

QueryResult<pb::PlayerPage> read_player_page(const QueryContext& context,
                                             const pb::GetPlayer& request) {
  Database& database = context.database;
  publish_daily_seeds(context);
  const Transaction snapshot(database, Access::Read);
  const auto player = request.player_id() != 0
                          ? find_player(database, PlayerId{request.player_id()})
                          : find_player(database, request.name());
  if (!player) return make_no_such_player_failure();

  pb::PlayerPage page;
  *page.mutable_player() = to_player_message(*player);
  Rows counts = run_query(database, "SELECT games, wins FROM players WHERE id = ?", player->id);
  counts.next_row();
  page.set_games(counts[0].to_integer<uint32_t>());
  page.set_wins(counts[1].to_integer<uint32_t>());
  read_ratings(database, player->id, page);

  Rows games =
      run_query(database, R"(
      SELECT results.id, header FROM results JOIN races ON races.id = race
      WHERE player = ? AND results.id < ? AND struck = 0
      AND (is_game = 1 OR (moves > 0 AND ended_at IS NULL))
      ORDER BY results.id DESC LIMIT ?)",
                player->id, request.before() > 0 ? request.before() : INT64_MAX, kGamesPerPage + 1);
  std::vector<int64_t> results;
  while (games.next_row()) {
    page.set_more(page.history_size() == kGamesPerPage);
    if (page.more()) break;
    pb::RaceHeader header;
    header.ParseFromString(games[1].to_string());
    pb::PlayerPage::Game& game = *page.add_history();
    results.push_back(games[0].to_integer());
    *game.mutable_options() = header.options();
    game.set_racers(header.racers_size());
  }
  int index = 0;
  for (pb::Entry& entry : read_entries(database, results))
    *page.mutable_history(index++)->mutable_entry() = std::move(entry);
  return page;
}

}  // namespace race2048::server
