// Races and rooms as they pass to and from the store.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "proto/protocol.pb.h"
#include "server/rooms/result_classification.h"
#include "server/rooms/room.h"

namespace race2048::server {

struct EventChunk {
  RaceId race{};
  uint32_t first_event = 0;
  std::vector<Event> events;
  ResumeState resume_state;
  // True for a solo game's first chunk after a snapshot. Until then it needs no journal.
  bool opens_journal = false;
};

struct RoomRecord {
  std::string state;  // A pb::StoredRoom, or empty once the room has closed.
  std::optional<RaceId> race;
};

// All rooms' changes, for one transaction. Writing a batch is idempotent.
struct RaceBatch {
  std::vector<RaceSetup> opened;
  std::vector<EventChunk> chunks;
  std::vector<RaceSnapshot> checkpoints;  // Of solo games that stay open.
  std::vector<RaceSnapshot> closed;
  std::map<RoomId, RoomRecord> rooms;

  // The store treats an empty batch as a probe of whether the database can be written.
  bool is_empty() const {
    return opened.empty() && chunks.empty() && checkpoints.empty() && closed.empty() &&
           rooms.empty();
  }
};

// A room as the server left it when it stopped.
struct SavedRoom {
  pb::StoredRoom state;
  std::optional<SavedRace> race;
  std::vector<pb::Record> last_records;  // Of its last race that ended.
};

// A single-player game that is ready to start: solo, the daily challenge, or a ghost race.
struct PreparedGame {
  RaceOptions options;
  std::shared_ptr<SavedRace> saved;     // Null for a new game.
  std::optional<Seed> seed;             // Empty for a random one.
  std::optional<WallTime> prepared_at;  // Of the daily challenge.
  std::optional<RaceId> race_id;        // Set once the game's start is stored.
};

// Committed changes that connected clients must learn of, whichever server made them.
struct StoreChanges {
  std::vector<PlayerId> banned_players;
  std::vector<Player> renamed_players;
  std::set<std::string> leaderboards;
  bool affects_all_leaderboards = false;

  bool is_empty() const {
    return banned_players.empty() && renamed_players.empty() && leaderboards.empty() &&
           !affects_all_leaderboards;
  }
};

}  // namespace race2048::server
