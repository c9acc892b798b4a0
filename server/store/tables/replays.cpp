#include "server/store/tables/replays.h"

#include "server/store/engine/sql.h"
#include "server/store/session_state.h"
#include "server/store/tables/daily.h"
#include "server/store/tables/entries.h"
#include "shared/replay/event_log.h"
#include "shared/replay/replay_file.h"
#include "shared/wire/convert.h"
#include "shared/wire/limits.h"

namespace race2048::server {
namespace {

// Together these bound the memory of all downloads to about 40 MB.
constexpr size_t kMaxDownloads = 512;
constexpr size_t kMaxBufferedDownloads = 32;
constexpr size_t kReadAheadBytes = 10 * limits::kReplayChunkBytes;

struct RaceRow {
  int64_t id = 0;
  pb::RaceHeader header;
  Seed seed{};
};

// Fails while the race's seed is still secret, and for a void race, which has no log.
QueryResult<RaceRow> find_finished_race(const QueryContext& context, const std::string& race_id) {
  publish_daily_seeds(context);
  Database& database = context.database;
  Rows row = run_query(database, R"(
      SELECT id, header, day FROM races WHERE uid = ? AND ended_at IS NOT NULL AND length(log) > 0)",
                       Blob{race_id});
  RaceRow race;
  if (!row.next_row() || !race.header.ParseFromString(row["header"].to_string()) ||
      !start_race(race.header)) {
    return make_query_failure(pb::ERROR_NO_RACE, LocalizedMessage{"replay.not_found"});
  }
  if (!row["day"].is_null() && get_published_daily_seed(database, row["day"].to_string()).empty()) {
    return make_query_failure(pb::ERROR_SEALED, LocalizedMessage{"replay.sealed"});
  }
  race.id = row["id"].to_integer();
  race.seed = start_race(race.header)->config.seed;
  return race;
}

std::string build_replay_file(Database& database, const std::string& race_id, const RaceRow& race,
                              const std::string& log) {
  pb::Replay replay;
  replay.set_race_id(race_id);
  *replay.mutable_header() = race.header;
  replay.set_seed_hash(to_string(hash_seed(race.seed)));
  replay.mutable_log()->ParseFromString(log);
  std::vector<int64_t> results;
  for (Rows rows =
           run_query(database, "SELECT id FROM results WHERE race = ? ORDER BY place, id", race.id);
       rows.next_row();) {
    results.push_back(rows[0].to_integer());
  }
  for (const pb::Entry& entry : read_entries(database, results)) {
    *replay.add_standings() = entry.performance();
    // The header holds the name at race time, which the host may have changed since.
    for (pb::Player& racer : *replay.mutable_header()->mutable_racers()) {
      if (racer.id() == entry.performance().player().id()) racer.clear_name();
    }
  }
  return write_replay(replay);
}

// The file's log is a copy of the stored one, so a download keeps only the bytes around it.
ReplayDownload start_download(Database& database, const std::string& race_id, const RaceRow& race) {
  const std::string log = query_string(database, "SELECT log FROM races WHERE id = ?", race.id);
  const std::string file = build_replay_file(database, race_id, race, log);
  const size_t log_offset = std::min(file.find(log), file.size());
  const size_t log_size = std::min(log.size(), file.size() - log_offset);
  return {.race_id = race_id,
          .race = race.id,
          .head = file.substr(0, log_offset),
          .log_size = log_size,
          .tail = file.substr(log_offset + log_size),
          .buffer = file.substr(0, kReadAheadBytes)};
}

// Each read of a part of a blob costs as much as the whole blob, hence the read-ahead.
void fill_buffer(Database& database, ReplayDownload& download, size_t offset) {
  std::string buffer =
      download.head.substr(std::min(offset, download.head.size()), kReadAheadBytes);
  const size_t log_offset = std::max(offset, download.head.size()) - download.head.size();
  if (log_offset < download.log_size) {
    buffer += query_string(
        database, "SELECT substr(log, CAST(? AS INT), CAST(? AS INT)) FROM races WHERE id = ?",
        log_offset + 1, kReadAheadBytes - buffer.size(), download.race);
  }
  buffer += download.tail.substr(std::max(log_offset, download.log_size) - download.log_size,
                                 kReadAheadBytes - buffer.size());
  download.buffer = std::move(buffer);
  download.buffer_offset = offset;
}

// Removes the download that `request` continues from `downloads`, or starts one.
QueryResult<ReplayDownload> take_download(const QueryContext& context,
                                          const pb::GetReplay& request) {
  auto& downloads = context.session.downloads;
  const auto continued = std::ranges::find_if(downloads, [&](const ReplayDownload& download) {
    return download.race_id == request.race_id() && download.next_offset == request.offset();
  });
  if (continued != downloads.end()) {
    ReplayDownload download = std::move(*continued);
    downloads.erase(continued);
    return download;
  }
  // A request at offset 0 builds the file again, since a name in it may have changed.
  const auto other = std::ranges::find(downloads, request.race_id(), &ReplayDownload::race_id);
  if (other != downloads.end() && request.offset() > 0) return *other;
  return find_finished_race(context, request.race_id()).transform([&](const RaceRow& race) {
    return start_download(context.database, request.race_id(), race);
  });
}

void keep_download(std::deque<ReplayDownload>& downloads, ReplayDownload download) {
  downloads.push_front(std::move(download));
  if (downloads.size() > kMaxBufferedDownloads)
    std::string().swap(downloads[kMaxBufferedDownloads].buffer);
  if (downloads.size() > kMaxDownloads) downloads.pop_back();
}

}  // namespace

QueryResult<pb::ReplayPiece> read_replay_chunk(const QueryContext& context,
                                               const pb::GetReplay& request) {
  auto download = take_download(context, request);
  if (!download) return std::unexpected(download.error());
  const size_t file_size = download->head.size() + download->log_size + download->tail.size();
  const size_t begin = std::min<size_t>(request.offset(), file_size);
  const size_t end = std::min(begin + limits::kReplayChunkBytes, file_size);
  if (begin < download->buffer_offset || end > download->buffer_offset + download->buffer.size())
    fill_buffer(context.database, *download, begin);

  pb::ReplayPiece piece;
  piece.set_size(static_cast<uint32_t>(file_size));
  piece.set_bytes(download->buffer.substr(begin - download->buffer_offset, end - begin));
  download->next_offset = end;
  if (end < file_size) keep_download(context.session.downloads, std::move(*download));
  return piece;
}

QueryResult<PreparedGame> prepare_ghost(const QueryContext& context, const pb::PlayGhost& request) {
  const auto race = find_finished_race(context, request.race_id());
  if (!race) return std::unexpected(race.error());
  const auto& racers = race->header.racers();
  const auto ghost = std::ranges::find(racers, request.player_id(), &pb::Player::id);
  RaceOptions options = read_options(race->header.options()).value();
  if (ghost == racers.end() || !get_mode_info(options.mode).has_leaderboard ||
      !is_ranked(options)) {
    return make_argument_failure(LocalizedMessage{"ghost.not_listed"});
  }
  options.mode = get_mode_info(options.mode).ghost_mode.value_or(options.mode);
  options.ghost = ghost->bot() ? Ghost::OfBot : Ghost::OfPerson;
  return PreparedGame{.options = options, .seed = race->seed};
}

}  // namespace race2048::server
