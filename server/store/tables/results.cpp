#include "server/store/tables/results.h"

#include "server/rooms/result_classification.h"
#include "server/rooms/server_bots.h"
#include "server/store/engine/sql.h"
#include "server/store/tables/daily.h"
#include "server/store/tables/derived/leaderboard_updater.h"
#include "server/store/tables/derived/periods.h"
#include "server/store/tables/derived/recompute.h"
#include "shared/wire/convert.h"
#include "shared/wire/leaderboard_keys.h"
#include "shared/wire/limits.h"

namespace race2048::server {
namespace {

// Stored sort keys, and the migration that made the first ones, depend on these two.
constexpr int64_t kTicksPerRace = 64;
constexpr int64_t kTicksPerSecond = int64_t{1} << 30;
static_assert(limits::kMaxRoomPlayers <= kTicksPerRace);

struct ResultPosition {
  int64_t race = 0;
  int64_t tick = 0;
  WallTime played_at;
  std::string day;
};

// A hybrid logical clock: a key follows the wall clock, so that keys of different databases
// interleave by time, but it never goes back. Bits of the race's id separate two databases' races
// of the same second. The race's results take the kTicksPerRace ticks from the key onward.
int64_t allocate_sort_key(Database& database, const RaceId& race, WallTime played_at) {
  const int64_t seconds = std::clamp<int64_t>(played_at.time_since_epoch().count(), 0, UINT32_MAX);
  const int64_t id_bits = (race[0] << 16 | race[1] << 8 | race[2]) / 2;
  return query_integer(database, R"(
      UPDATE server SET tick = CASE WHEN tick < ?1 THEN ?1 ELSE tick + 1 END + ?2
      RETURNING tick - ?2)",
                       seconds * kTicksPerSecond + id_bits * kTicksPerRace, kTicksPerRace - 1);
}

// With a key that nobody can sign for, a name_key that no name has, and the same uid everywhere.
void insert_server_bot(Database& database, const Player& bot, WallTime now) {
  execute_sql(database, R"(
      INSERT INTO players (id, public_key, uid, name, name_key, created_at)
      VALUES (?1, CAST('house ' || ?1 AS BLOB), CAST('house ' || ?1 AS BLOB), ?2, ' ' || ?1, ?3)
      ON CONFLICT DO NOTHING)",
              bot.id, bot.name, now);
}

// Returns the result's id.
int64_t write_result(Database& database, const ResultPosition& position, const RaceOptions& options,
                     const Standing& standing, const ResultClassification& classification) {
  const Player& player = standing.player;
  if (find_bot_level(player.id) != nullptr) insert_server_bot(database, player, position.played_at);
  const auto& rated_place = classification.rated_place;
  const auto leaderboard = classification.leaderboard || classification.sprint_time
                               ? std::optional(make_leaderboard_key(options, player.bot))
                               : std::nullopt;
  Blob board;
  write_board(standing.game.board, board.bytes);

  // Only a solo game conflicts. One that was resumed without a move is not dated again.
  return query_integer(database, R"(
      INSERT INTO results (race, player, bot, place, score, time_ms, moves, board, left_early, list,
                           merit, played_at, played_on, tick, lap_ms, is_game, is_win, rated_place,
                           not_listed, not_rated)
      VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
      ON CONFLICT (race, player) DO UPDATE
      SET score = excluded.score, moves = excluded.moves, board = excluded.board,
          list = excluded.list, merit = excluded.merit, tick = excluded.tick,
          is_game = excluded.is_game, not_listed = excluded.not_listed,
          not_rated = excluded.not_rated,
          played_at = CASE WHEN results.board = excluded.board THEN results.played_at
                           ELSE excluded.played_at END,
          played_on = CASE WHEN results.board = excluded.board THEN results.played_on
                           ELSE excluded.played_on END
      RETURNING id)",
                       position.race, player.id, player.bot, standing.place, standing.game.score,
                       standing.time, standing.game.turn, board, standing.left, leaderboard,
                       standing.sort_key, position.played_at, position.day, position.tick,
                       classification.sprint_time, classification.is_game, classification.is_win,
                       rated_place ? std::optional(*rated_place) : std::nullopt,
                       classification.leaderboard.error_or(pb::EXCLUSION_NONE),
                       rated_place.error_or(pb::EXCLUSION_NONE));
}

struct SoloCheckpoint {
  std::string board;
  uint64_t score = 0;
  uint32_t move_count = 0;
  std::string leaderboard;
  std::string day;

  bool matches_game(const Game& game) const {
    return read_board(board) == game.board && score == game.score && move_count == game.turn;
  }
};

std::optional<SoloCheckpoint> find_solo_checkpoint(Database& database, int64_t race) {
  Rows row = run_query(
      database, "SELECT board, score, moves, list, played_on FROM results WHERE race = ?", race);
  if (!row.next_row()) return std::nullopt;
  return SoloCheckpoint{row[0].to_string(), row[1].to_integer<uint64_t>(),
                        row[2].to_integer<uint32_t>(), row[3].to_string(), row[4].to_string()};
}

// The flag says what the player was told when the race was saved, so it is not recomputed.
void mark_if_personal_best(Database& database, int64_t result) {
  execute_sql(database, R"(
      UPDATE results SET personal_best = 1 WHERE id = ?1 AND ?1 = (
        SELECT result FROM bests
        WHERE bests.list = results.list AND period = 'all' AND bests.player = results.player))",
              result);
}

}  // namespace

void write_results(Database& database, int64_t race, const RaceSnapshot& snapshot,
                   WallTime played_at, std::set<std::string>& changed_leaderboards) {
  const ModeInfo& mode = get_mode_info(snapshot.options.mode);
  const auto checkpoint = mode.is_resumable ? find_solo_checkpoint(database, race) : std::nullopt;
  if (checkpoint && !snapshot.ended && checkpoint->matches_game(snapshot.standings.front().game))
    return;

  const int64_t sort_key = allocate_sort_key(database, snapshot.id, played_at);
  if (snapshot.ended)
    execute_sql(database, "UPDATE races SET sort_key = ? WHERE id = ?", sort_key, race);
  // A daily challenge belongs to the day of its seed, even if it ends after midnight.
  ResultPosition position{race, sort_key, played_at,
                          mode.has_daily_seed ? get_daily_challenge_day(database, race) : ""};
  if (position.day.empty()) position.day = make_day_key(database, played_at);

  std::vector<int64_t> possible_personal_bests;
  for (const Standing& standing : snapshot.standings) {
    const ResultClassification classification = classify_result(
        snapshot, standing,
        mode.has_daily_seed && is_repeat_daily_attempt(database, race, standing.player.id));
    if (snapshot.called_off == AbortKind::Void && !classification.sprint_time) continue;
    const int64_t result =
        write_result(database, position, snapshot.options, standing, classification);
    ++position.tick;
    if (classification.leaderboard && classification.can_be_personal_best)
      possible_personal_bests.push_back(result);
  }

  recompute_results(database, sort_key, kNever, changed_leaderboards);
  if (checkpoint && !checkpoint->leaderboard.empty() && checkpoint->day != position.day) {
    LeaderboardUpdater(database, changed_leaderboards)
        .rebuild_rows(snapshot.standings.front().player.id, checkpoint->leaderboard,
                      checkpoint->day);
  }
  for (const int64_t result : possible_personal_bests) mark_if_personal_best(database, result);
}

std::vector<pb::Record> read_records(Database& database, const RaceId& race) {
  Rows rows = run_query(database, R"(
      SELECT player, personal_best, rating, rating_change, not_listed, not_rated
      FROM races JOIN results ON race = races.id WHERE uid = ?)",
                        Blob{to_string(race)});
  std::vector<pb::Record> records;
  while (rows.next_row()) {
    pb::Record& record = records.emplace_back();
    record.set_player_id(rows[0].to_integer());
    record.set_personal_best(rows[1].to_integer<bool>());
    record.set_rating(rows[2].to_integer<uint32_t>());
    record.set_rating_change(rows[3].to_integer<int>());
    record.set_not_listed(rows[4].to_integer<pb::Exclusion>());
    record.set_not_rated(rows[5].to_integer<pb::Exclusion>());
  }
  return records;
}

pb::Record make_void_record(PlayerId player) {
  pb::Record record;
  record.set_player_id(static_cast<uint64_t>(player));
  record.set_not_listed(pb::EXCLUSION_VOID);
  record.set_not_rated(pb::EXCLUSION_VOID);
  return record;
}

bool strike_result(const QueryContext& context, int64_t result) {
  if (!find_integer(context.database, "UPDATE results SET struck = 1 WHERE id = ? RETURNING id",
                    result))
    return false;
  std::set<std::string> changed_leaderboards;
  recompute_from_result(context, result, changed_leaderboards);
  return true;
}

}  // namespace race2048::server
