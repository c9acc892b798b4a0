#include "tests/support/stored_race.h"

#include "server/store/engine/sql.h"

namespace race2048 {

StoredRace read_stored_race(server::Database& database, const std::string& race_id) {
  auto row = server::run_query(database, "SELECT header, log FROM races WHERE uid = ?",
                               server::Blob{race_id});
  StoredRace race;
  pb::EventLog log;
  if (!row.next_row() || !race.header.ParseFromString(row[0].to_string()) ||
      !log.ParseFromString(row[1].to_string())) {
    throw std::runtime_error("read_stored_race: the row for race_id is missing or malformed");
  }

  race.events = *decode_events(log);
  race.state = *replay_events(*start_race(race.header), race.events);
  return race;
}

bool has_stored_log(server::Database& database, const std::string& race_id) {
  return server::query_integer(database,
                               "SELECT count(*) FROM races WHERE uid = ? AND length(log) > 0",
                               server::Blob{race_id}) > 0;
}

}  // namespace race2048
