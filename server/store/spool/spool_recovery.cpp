#include "server/store/spool/spool_recovery.h"

#include <algorithm>

#include "server/rooms/server_bots.h"
#include "server/store/engine/sql.h"
#include "server/store/spool/batch_codec.h"
#include "server/store/tables/races.h"
#include "shared/replay/event_log.h"

namespace race2048::server {
namespace {

pb::StoredRoom parse_room_state(const RoomRecord& record) {
  pb::StoredRoom state;
  return state.ParseFromString(record.state) ? state : pb::StoredRoom();
}

std::set<PlayerId> list_batch_players(const RaceBatch& batch) {
  std::set<PlayerId> players;
  for (const RaceSetup& setup : batch.opened) {
    for (const Player& racer : setup.racers) players.insert(racer.id);
  }
  for (const auto* races : {&batch.checkpoints, &batch.closed}) {
    for (const RaceSnapshot& race : *races) {
      for (const Standing& standing : race.standings) players.insert(standing.player.id);
    }
  }
  for (const auto& [id, record] : batch.rooms) {
    const pb::StoredRoom state = parse_room_state(record);
    for (const auto& member : state.room().members())
      players.insert(PlayerId{member.player().id()});
  }
  return players;
}

// False if the database has been replaced by a backup that predates a player or race of `batch`.
QueryResult<bool> has_referenced_rows(const QueryContext& context,
                                      const std::shared_ptr<const RaceBatch>& batch) {
  const auto has_player = [&](PlayerId player) {
    return find_bot_level(player) != nullptr ||
           find_integer(context.database, "SELECT 1 FROM players WHERE id = ?", player).has_value();
  };
  const auto has_race = [&](const RaceSnapshot& race) {
    // A void race has no row once its batch has committed.
    return race.called_off == AbortKind::Void ||
           std::ranges::contains(batch->opened, race.id, &RaceSetup::id) ||
           find_integer(context.database, "SELECT 1 FROM races WHERE uid = ?",
                        Blob{to_string(race.id)})
               .has_value();
  };
  return std::ranges::all_of(list_batch_players(*batch), has_player) &&
         std::ranges::all_of(batch->closed, has_race);
}

// A stop closes every running race, so its last snapshot in `batch` has its whole log.
std::optional<SavedRace> apply_batch_to_race(const RaceBatch& batch, const RaceId& id,
                                             std::optional<SavedRace> stored_race) {
  if (stored_race && stored_race->setup.id != id) stored_race.reset();
  const auto snapshot = std::ranges::find_last(batch.closed, id, &RaceSnapshot::id).begin();
  if (snapshot == batch.closed.end()) return stored_race;
  const auto opened = std::ranges::find(batch.opened, id, &RaceSetup::id);
  if (snapshot->ended || (!stored_race && opened == batch.opened.end())) return std::nullopt;
  const RaceSetup& setup = stored_race ? stored_race->setup : *opened;
  auto state = start_race(encode_race_header(setup)).and_then([&](RaceState initial_state) {
    return replay_events(std::move(initial_state), snapshot->log);
  });
  if (!state) return std::nullopt;
  return SavedRace{setup, snapshot->log, snapshot->resume_state, *std::move(state)};
}

// Returns the rooms that the database would hold after `batch`.
std::vector<SavedRoom> apply_batch_to_rooms(const RaceBatch& batch,
                                            std::vector<SavedRoom> stored_rooms) {
  std::map<RoomId, SavedRoom> rooms_by_id;
  for (SavedRoom& room : stored_rooms) {
    const RoomId id{room.state.room().id()};
    rooms_by_id.emplace(id, std::move(room));
  }
  for (const auto& [id, record] : batch.rooms) rooms_by_id.try_emplace(id);

  std::vector<SavedRoom> rooms;
  for (auto& [id, room] : rooms_by_id) {
    auto race_id = room.race.transform([](const SavedRace& race) { return race.setup.id; });
    if (const auto record = batch.rooms.find(id); record != batch.rooms.end()) {
      pb::StoredRoom state = parse_room_state(record->second);
      if (state.room().members().empty()) continue;
      if (state.last_race() != room.state.last_race()) room.last_records.clear();
      room.state = std::move(state);
      race_id = record->second.race;
    }
    room.race = race_id ? apply_batch_to_race(batch, *race_id, std::move(room.race)) : std::nullopt;
    rooms.push_back(std::move(room));
  }
  return rooms;
}

// Returns the spooled batch if it is usable and cannot be written yet, and otherwise null.
Result<std::shared_ptr<const RaceBatch>> write_spooled_batch(Store& store, Spool& spool) {
  auto batch = spool.read_batch();
  if (!batch || *batch == nullptr) return batch;
  const QueryResult<bool> is_usable = store.run_query(has_referenced_rows, *batch);
  if (!is_usable) return Failure{is_usable.error().message()};
  if (*is_usable && !store.run_query(write_races, *batch)) return batch;
  const Status removed = *is_usable
                             ? spool.clear()
                             : spool.set_aside("the database lacks some of their players or races");
  if (!removed) return Failure{removed.error()};
  return nullptr;
}

}  // namespace

Result<RecoveredState> recover_state(Store& store, Spool& spool) {
  const auto batch = write_spooled_batch(store, spool);
  if (!batch) return Failure{batch.error()};
  auto rooms = store.recover_rooms();
  if (!rooms) return Failure{rooms.error()};
  if (*batch == nullptr)
    return RecoveredState{*std::move(rooms), std::make_shared<const RaceBatch>()};
  return RecoveredState{apply_batch_to_rooms(**batch, *std::move(rooms)), *batch};
}

}  // namespace race2048::server
