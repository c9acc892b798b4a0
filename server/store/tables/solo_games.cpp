#include "server/store/tables/solo_games.h"

#include <format>

#include "server/store/engine/schema.h"
#include "server/store/engine/sql.h"
#include "server/store/tables/players.h"
#include "server/store/tables/recovery.h"
#include "shared/wire/convert.h"

namespace race2048::server {
namespace {

// Names one of a player's solo games, such as "4/classic/ranked".
std::string make_solo_slot_key(const RaceOptions& options) {
  return std::format("{}/{}/{}", options.size, get_rule_set_info(options.rules).key,
                     options.practice ? "practice" : "ranked");
}

// Returns the race's id. Without `slot`, that of the game most recently played, ignoring games that
// were only opened.
std::optional<int64_t> find_solo_race(Database& database, PlayerId player,
                                      const std::optional<std::string>& slot) {
  return find_integer(database, R"(
      SELECT race FROM solo_games JOIN races ON races.id = race
      WHERE solo_games.server = ? AND player = ? AND slot = coalesce(?, slot)
      ORDER BY CASE WHEN length(races.log) > 0 THEN opened ELSE coalesce(finished, 0) END DESC, opened DESC
      LIMIT 1)",
                      database.get_server_key(), player, slot);
}

PreparedGame find_solo_game(Database& database, PlayerId player,
                            const std::optional<RaceOptions>& options) {
  Rows row = run_query(database, R"(
      SELECT uid, header, CASE WHEN ended_at IS NULL THEN log END AS log, ended_at
      FROM races WHERE id = ?)",
                       find_solo_race(database, player, options.transform(make_solo_slot_key)));
  PreparedGame game{.options = options.value_or(RaceOptions{.mode = ModeKind::Solo})};
  auto saved = row.next_row() ? read_saved_race(row) : std::nullopt;
  if (!saved) return game;
  game.options = saved->setup.options;
  if (row["ended_at"].is_null()) game.saved = std::make_shared<SavedRace>(std::move(*saved));
  return game;
}

}  // namespace

void record_solo_opened(Database& database, int64_t race, const RaceSetup& setup) {
  execute_sql(database, R"(
      INSERT INTO solo_games (server, player, slot, race, opened) VALUES (?, ?, ?, ?, ?)
      ON CONFLICT (server, player, slot) DO UPDATE SET race = excluded.race, opened = excluded.opened)",
              database.get_server_key(), setup.racers.front().id, make_solo_slot_key(setup.options),
              race, increment_tick(database));
}

void record_solo_finished(Database& database, int64_t race) {
  execute_sql(database, "UPDATE solo_games SET finished = opened WHERE race = ?", race);
}

QueryResult<PreparedGame> prepare_solo(const QueryContext& context, const SoloRequest& request) {
  ensure_journal_recovered(context);
  return find_solo_game(context.database, request.player, request.options);
}

QueryResult<std::optional<pb::SoloGame>> read_solo_summary(const QueryContext& context,
                                                           const pb::PeekSolo& request) {
  ensure_journal_recovered(context);
  Database& database = context.database;
  const PlayerId player = find_player_by_key(database, request.public_key());
  // Every write of a game's log updates its result too, so the log is not read.
  Rows row = run_query(database, R"(
      SELECT header, score, moves FROM races LEFT JOIN results ON race = races.id
      WHERE races.id = ? AND ended_at IS NULL)",
                       find_solo_race(database, player, std::nullopt));
  pb::RaceHeader header;
  if (!row.next_row() || !header.ParseFromString(row[0].to_string()) ||
      !read_options(header.options()))
    return std::nullopt;
  pb::SoloGame summary;
  *summary.mutable_options() = header.options();
  summary.set_score(row[1].to_integer());
  summary.set_moves(row[2].to_integer<uint32_t>());
  return summary;
}

}  // namespace race2048::server
