#include "server/store/tables/races.h"

#include <google/protobuf/arena.h>

#include "server/store/engine/schema.h"
#include "server/store/engine/sql.h"
#include "server/store/tables/daily.h"
#include "server/store/tables/notifications.h"
#include "server/store/tables/recovery.h"
#include "server/store/tables/results.h"
#include "server/store/tables/solo_games.h"
#include "shared/replay/event_log.h"
#include "shared/wire/convert.h"

namespace race2048::server {
namespace {

void write_resume_state(const ResumeState& resume_state, pb::EventLog& log) {
  log.mutable_sequence()->Add(resume_state.sequences.begin(), resume_state.sequences.end());
  log.set_clock_ms(resume_state.clock.count());
}

int64_t append_journal_page(Database& database, std::span<const EventChunk> chunks, WallTime now) {
  google::protobuf::Arena arena;
  auto& page = *google::protobuf::Arena::CreateMessage<pb::JournalPage>(&arena);
  for (const EventChunk& chunk : chunks) {
    pb::JournalPage::Chunk& out = *page.add_chunks();
    out.set_race_id(chunk.race.data(), chunk.race.size());
    out.set_first_event(chunk.first_event);
    encode_events(chunk.events, *out.mutable_events());
    write_resume_state(chunk.resume_state, *out.mutable_events());
  }
  return query_integer(
      database, "INSERT INTO journal (server, page, written_at) VALUES (?, ?, ?) RETURNING id",
      database.get_server_key(), Blob{page.SerializeAsString()}, now);
}

void open_race(Database& database, const RaceSetup& setup, int64_t page, WallTime now) {
  pb::RaceHeader header;
  *header.mutable_options() = to_proto(setup.options);
  header.set_seed(to_string(setup.seed));
  for (const Player& racer : setup.racers) *header.add_racers() = to_player_message(racer);
  const auto race = find_integer(
      database, R"(
      INSERT INTO races (server, uid, started_at, first_page, header) VALUES (?, ?, ?, ?, ?)
      ON CONFLICT (uid) DO UPDATE SET first_page = coalesce(races.first_page, excluded.first_page)
      WHERE races.ended_at IS NULL
      RETURNING id)",
      database.get_server_key(), Blob{to_string(setup.id)}, setup.prepared_at.value_or(now),
      get_mode_info(setup.options.mode).is_resumable ? std::nullopt : std::optional(page),
      Blob{header.SerializeAsString()});
  if (!race) return;
  if (get_mode_info(setup.options.mode).is_resumable) record_solo_opened(database, *race, setup);
  if (setup.prepared_at)
    record_daily_attempt(database, *race, setup.racers.front().id, *setup.prepared_at);
}

// `taken_at` is converted to the database's clock, which may differ from this server's.
WallTime get_snapshot_time(const QueryContext& context, const RaceSnapshot& snapshot) {
  const auto age = context.local_now - snapshot.taken_at.value_or(context.local_now);
  return context.now - std::max(age, std::chrono::seconds(0));
}

void write_snapshot(const QueryContext& context, const RaceSnapshot& snapshot,
                    std::set<std::string>& changed_leaderboards) {
  Database& database = context.database;
  const WallTime taken_at = get_snapshot_time(context, snapshot);
  const bool is_void = snapshot.called_off == AbortKind::Void;
  const auto race =
      find_integer(database, R"(
      UPDATE races SET ended_at = ?, first_page = NULL, log = ?
      WHERE uid = ? AND ended_at IS NULL
      RETURNING id)",
                   snapshot.ended ? std::optional(taken_at) : std::nullopt,
                   is_void ? Blob() : encode_log_blob(snapshot.log, snapshot.resume_state),
                   Blob{to_string(snapshot.id)});
  if (!race) return;  // An earlier attempt has already committed.

  const ModeInfo& mode = get_mode_info(snapshot.options.mode);
  if (mode.is_resumable && snapshot.ended) record_solo_finished(database, *race);
  if (!mode.is_resumable && !snapshot.ended) return;
  // A daily challenge is dated within the day of its seed, even if it ends after midnight.
  const WallTime played_at =
      !mode.has_daily_seed ? taken_at
                           : WallTime(std::chrono::seconds(query_integer(
                                 database, "SELECT started_at FROM races WHERE id = ?", *race)));
  write_results(database, *race, snapshot, played_at, changed_leaderboards);
  if (is_void) {
    execute_sql(
        database,
        "DELETE FROM races WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM results WHERE race = ?1)",
        *race);
  }
}

std::vector<pb::Record> get_records(Database& database, const RaceSnapshot& snapshot) {
  if (snapshot.called_off != AbortKind::Void) return read_records(database, snapshot.id);
  std::vector<pb::Record> records;
  records.reserve(snapshot.standings.size());
  for (const Standing& standing : snapshot.standings)
    records.push_back(make_void_record(standing.player.id));
  return records;
}

void write_room(Database& database, RoomId id, const RoomRecord& room) {
  if (room.state.empty()) {
    execute_sql(database, "DELETE FROM rooms WHERE server = ? AND number = ?",
                database.get_server_key(), id);
    return;
  }
  execute_sql(database, R"(
      INSERT INTO rooms (server, number, state, race) VALUES (?, ?, ?, ?)
      ON CONFLICT (server, number) DO UPDATE SET state = excluded.state, race = excluded.race)",
              database.get_server_key(), id, Blob{room.state},
              room.race ? std::optional(Blob{to_string(*room.race)}) : std::nullopt);
}

}  // namespace

QueryResult<RacesWritten> write_races(const QueryContext& context,
                                      const std::shared_ptr<const RaceBatch>& race_batch) {
  ensure_journal_recovered(context);
  Database& database = context.database;
  const RaceBatch& batch = *race_batch;
  const WallTime now = context.now;
  RacesWritten written;
  // Most batches hold only moves, and so wait for no other server.
  const bool is_server_local =
      batch.opened.empty() && batch.checkpoints.empty() && batch.closed.empty();
  Transaction transaction(database, is_server_local ? Access::WriteOwn : Access::Write);
  const int64_t page = batch.chunks.empty() && batch.opened.empty()
                           ? 0
                           : append_journal_page(database, batch.chunks, now);
  for (const RaceSetup& setup : batch.opened) open_race(database, setup, page, now);
  for (const EventChunk& chunk : batch.chunks) {
    if (!chunk.opens_journal) continue;
    execute_sql(
        database,
        "UPDATE races SET first_page = coalesce(first_page, ?) WHERE uid = ? AND ended_at IS NULL",
        page, Blob{to_string(chunk.race)});
  }
  for (const RaceSnapshot& race : batch.checkpoints)
    write_snapshot(context, race, written.changes.leaderboards);
  for (const RaceSnapshot& race : batch.closed) {
    write_snapshot(context, race, written.changes.leaderboards);
    if (race.ended) written.records[race.id] = get_records(database, race);
  }
  for (const auto& [id, room] : batch.rooms) write_room(database, id, room);
  if (!batch.closed.empty() || !batch.checkpoints.empty() || !batch.rooms.empty())
    delete_obsolete_pages(database);
  publish_changes(database, written.changes);
  transaction.commit();
  return written;
}

Blob encode_log_blob(std::span<const Event> events, const ResumeState& resume_state) {
  pb::EventLog log;
  encode_events(events, log);
  // Queries use an empty blob to identify a solo game that was opened but not played.
  if (!events.empty() || resume_state.clock > RaceTime()) write_resume_state(resume_state, log);
  return {log.SerializeAsString()};
}

void delete_obsolete_pages(Database& database) {
  execute_sql(database, R"(
      DELETE FROM journal WHERE server = ?1 AND id < coalesce(
        (SELECT min(first_page) FROM races WHERE first_page IS NOT NULL AND server = ?1),
        (SELECT max(id) + 1 FROM journal)))",
              database.get_server_key());
}

}  // namespace race2048::server
