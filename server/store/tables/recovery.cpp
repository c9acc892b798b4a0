#include "server/store/tables/recovery.h"

#include <map>

#include "server/store/engine/sql.h"
#include "server/store/session_state.h"
#include "server/store/tables/notifications.h"
#include "server/store/tables/races.h"
#include "server/store/tables/results.h"
#include "shared/os/log.h"
#include "shared/replay/event_log.h"
#include "shared/replay/sort_key.h"
#include "shared/wire/convert.h"
#include "shared/wire/limits.h"

namespace race2048::server {
namespace {

struct Progress {
  std::vector<Event> events;
  ResumeState resume_state;
  std::optional<WallTime> journalled_at;  // Of its last chunk in the journal.

  bool append_log(const pb::EventLog& log) {
    const auto decoded_events = decode_events(log);
    if (!decoded_events) return false;
    events.insert(events.end(), decoded_events->begin(), decoded_events->end());
    resume_state = {{log.sequence().begin(), log.sequence().end()},
                    std::min<RaceTime>(RaceTime(log.clock_ms()), limits::kMaxRaceDuration)};
    return true;
  }
};

std::optional<Progress> read_progress(const Cell& blob) {
  pb::EventLog log;
  Progress progress;
  if (!log.ParseFromString(blob.to_string()) || !progress.append_log(log)) return std::nullopt;
  return progress;
}

// By uid: the log of each race that may have journal events, with those events appended.
std::map<std::string, Progress> read_journal(Database& database) {
  std::map<std::string, Progress> races;
  for (Rows rows = run_query(
           database, "SELECT uid, log FROM races WHERE first_page IS NOT NULL AND server = ?",
           database.get_server_key());
       rows.next_row();) {
    if (auto progress = read_progress(rows[1]))
      races.emplace(rows[0].to_string(), std::move(*progress));
  }
  for (Rows pages =
           run_query(database, "SELECT page, written_at FROM journal WHERE server = ? ORDER BY id",
                     database.get_server_key());
       !races.empty() && pages.next_row();) {
    pb::JournalPage page;
    if (!page.ParseFromString(pages[0].to_string())) continue;
    for (const pb::JournalPage::Chunk& chunk : page.chunks()) {
      const auto race = races.find(chunk.race_id());
      // A chunk that does not continue the log is in it already, or follows a damaged page.
      if (race != races.end() && race->second.events.size() == chunk.first_event() &&
          race->second.append_log(chunk.events()))
        race->second.journalled_at = WallTime(std::chrono::seconds(pages[1].to_integer()));
    }
  }
  return races;
}

// A corrupt game keeps its row, but is skipped so that it does not block its room or player.
std::nullopt_t warn_corrupt_game() {
  log_warning("A saved game is damaged and cannot be resumed.");
  return std::nullopt;
}

std::optional<SavedRace> rebuild_race(const Rows& row, std::optional<Progress> progress) {
  pb::RaceHeader header;
  if (!header.ParseFromString(row["header"].to_string())) return warn_corrupt_game();
  const auto start = start_race(header);
  const auto id = to_bytes<RaceId>(row["uid"].to_string());
  if (!start || !id || !progress) return warn_corrupt_game();
  auto state = replay_events(*start, progress->events);
  if (!state) return warn_corrupt_game();

  RaceSetup setup{
      .id = *id, .seed = start->config.seed, .options = read_options(header.options()).value()};
  for (const pb::Player& racer : header.racers()) setup.racers.push_back(read_player(racer));
  return SavedRace{std::move(setup), std::move(progress->events), std::move(progress->resume_state),
                   std::move(*state)};
}

// A solo game has no room that would resume it, so its journal events become a checkpoint here.
void write_solo_checkpoint(Database& database, const std::string& uid, const Progress& progress,
                           std::set<std::string>& changed_leaderboards) {
  if (!progress.journalled_at) return;
  std::optional<SavedRace> saved;
  int64_t race = 0;
  WallTime played_at;
  if (Rows row = run_query(database, R"(
          SELECT id, started_at, uid, header FROM races JOIN solo_games ON race = id WHERE uid = ?)",
                           Blob{uid});
      row.next_row()) {
    saved = rebuild_race(row, progress);
    race = row["id"].to_integer();
    played_at = std::max(*progress.journalled_at,
                         WallTime(std::chrono::seconds(row["started_at"].to_integer())));
  }
  if (!saved) return;
  const RaceSetup& setup = saved->setup;
  const Lane& lane = saved->state.lanes.front();
  const Standing standing{.player = setup.racers.front(),
                          .place = 1,
                          .game = lane.best,
                          .sort_key = compute_sort_key(setup.options.mode, lane)};
  write_results(database, race,
                {.id = setup.id, .options = setup.options, .standings = {standing}, .ended = false},
                played_at, changed_leaderboards);
}

// A void race may have left no result, and its players must still learn that it is saved.
std::vector<pb::Record> read_last_records(Database& database, const pb::StoredRoom& room) {
  const auto race = to_bytes<RaceId>(room.last_race());
  if (!race) return {};
  std::vector<pb::Record> records = read_records(database, *race);
  if (!records.empty()) return records;
  for (const pb::Room::Member& member : room.room().members())
    records.push_back(make_void_record(PlayerId{member.player().id()}));
  return records;
}

}  // namespace

StoreChanges recover_journal(Database& database) {
  const std::map<std::string, Progress> races = read_journal(database);
  if (races.empty()) return {};
  StoreChanges changes;
  Transaction transaction(database, Access::Write);
  for (const auto& [uid, race] : races) {
    execute_sql(database, "UPDATE races SET first_page = NULL, log = ? WHERE uid = ?",
                encode_log_blob(race.events, race.resume_state), Blob{uid});
    write_solo_checkpoint(database, uid, race, changes.leaderboards);
  }
  delete_obsolete_pages(database);
  publish_changes(database, changes);
  transaction.commit();
  return changes;
}

void ensure_journal_recovered(const QueryContext& context) {
  if (context.session.is_journal_recovered) return;
  recover_journal(context.database);
  context.session.is_journal_recovered = true;
}

std::optional<SavedRace> read_saved_race(const Rows& row) {
  return rebuild_race(row, read_progress(row["log"]));
}

std::vector<SavedRoom> read_saved_rooms(Database& database) {
  std::map<std::string, Progress> journalled = read_journal(database);
  Rows rows = run_query(database, R"(
      SELECT state, uid, header, log
      FROM rooms LEFT JOIN races ON uid = rooms.race AND ended_at IS NULL
      WHERE rooms.server = ? ORDER BY number)",
                        database.get_server_key());
  std::vector<SavedRoom> rooms;
  while (rows.next_row()) {
    SavedRoom room;
    if (!room.state.ParseFromString(rows["state"].to_string()) ||
        room.state.room().members().empty() || !read_options(room.state.room().options())) {
      warn_corrupt_game();
      continue;
    }
    if (const auto newer = journalled.find(rows["uid"].to_string()); newer != journalled.end()) {
      room.race = rebuild_race(rows, std::move(newer->second));
    } else if (!rows["uid"].is_null()) {
      room.race = read_saved_race(rows);
    }
    room.last_records = read_last_records(database, room.state);
    rooms.push_back(std::move(room));
  }
  return rooms;
}

}  // namespace race2048::server
