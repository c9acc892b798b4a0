#include "server/store/tables/daily.h"

#include "server/store/engine/sql.h"
#include "server/store/tables/derived/periods.h"
#include "shared/wire/limits.h"

namespace race2048::server {
namespace {

// An attempt may begin just before midnight, and so end this long after its day.
constexpr auto kDailyGracePeriod =
    std::chrono::floor<std::chrono::seconds>(limits::kMaxRaceDuration);

}  // namespace

QueryResult<PreparedGame> prepare_daily(const QueryContext& context, const DailyRequest& request) {
  Database& database = context.database;
  const std::string day = make_day_key(database, context.now);
  execute_sql(database, "INSERT INTO daily_seeds (day, seed) VALUES (?, ?) ON CONFLICT DO NOTHING",
              day, Blob{to_string(request.fresh_seed)});
  PreparedGame game{.options = kDailyChallenge, .prepared_at = context.now};
  game.options.practice =
      query_integer(database, "SELECT 1 FROM daily_attempts WHERE day = ? AND player = ?", day,
                    request.player) != 0 ||
      !get_published_daily_seed(database, day).empty();
  game.seed =
      to_bytes<Seed>(query_string(database, "SELECT seed FROM daily_seeds WHERE day = ?", day));
  return game;
}

void record_daily_attempt(Database& database, int64_t race, PlayerId player, WallTime prepared_at) {
  const std::string day = make_day_key(database, prepared_at);
  execute_sql(database, "UPDATE races SET day = ? WHERE id = ?", day, race);
  execute_sql(
      database,
      "INSERT INTO daily_attempts (day, player, race) VALUES (?, ?, ?) ON CONFLICT DO NOTHING", day,
      player, race);
}

std::string get_daily_challenge_day(Database& database, int64_t race) {
  return query_string(database, "SELECT day FROM races WHERE id = ?", race);
}

bool is_repeat_daily_attempt(Database& database, int64_t race, PlayerId player) {
  const std::string day = get_daily_challenge_day(database, race);
  return find_integer(database,
                      "SELECT 1 FROM daily_attempts WHERE day = ? AND player = ? AND race <> ?",
                      day, player, race) ||
         !get_published_daily_seed(database, day).empty();
}

std::string select_daily_leaderboard_day(Database& database, PlayerId viewer, WallTime now) {
  std::string today = make_day_key(database, now);
  Rows attempt = run_query(database, R"(
      SELECT daily_attempts.day FROM daily_attempts JOIN races ON races.id = race
      WHERE daily_attempts.day IN (?1, ?2) AND player = ?3
      AND (daily_attempts.day = ?1 OR ended_at > ?4)
      ORDER BY daily_attempts.day DESC LIMIT 1)",
                           today, make_day_key(database, now - 2 * kDailyGracePeriod), viewer,
                           now - kDailyGracePeriod);
  return attempt.next_row() ? attempt[0].to_string() : today;
}

void publish_daily_seeds(const QueryContext& context) {
  // An attempt that an interruption keeps open delays its day's seed further.
  const std::string is_due = R"(
      published = 0 AND day < ? AND NOT EXISTS (
        SELECT 1 FROM rooms WHERE (SELECT day FROM races WHERE uid = rooms.race) = daily_seeds.day))";
  Database& database = context.database;
  const std::string first_open_day = make_day_key(database, context.now - kDailyGracePeriod);
  if (!find_integer(database, "SELECT 1 FROM daily_seeds WHERE " + is_due, first_open_day)) return;
  try {
    Transaction transaction(database, Access::Write);
    execute_sql(database, "UPDATE daily_seeds SET published = 1 WHERE " + is_due, first_open_day);
    transaction.commit();
  } catch (const std::runtime_error&) {
    return;  // Reading goes on while writes fail, and the seeds stay secret meanwhile.
  }
}

std::string get_published_daily_seed(Database& database, const std::string& day) {
  return query_string(database, "SELECT seed FROM daily_seeds WHERE day = ? AND published = 1",
                      day);
}

}  // namespace race2048::server
