// The read-only queries that the game protocol and the HTTP API share. Use it on the network
// thread. It needs no Client, and applies no per-connection rate limit.
#pragma once

#include "server/hub/persistence/recorder.h"
#include "server/hub/rooms/room_index.h"
#include "server/store/tables/leaderboards.h"

namespace race2048::server {

// A callback runs once, on the network thread, and never within the call that it was passed to. If
// the server stops first, it is destroyed without running.
class QueryService {
 public:
  // A larger page delays race batches for longer, and costs more per row on PostgreSQL.
  static constexpr uint32_t kMaxExportPageRows = 500;

  QueryService(const Environment& environment, Recorder& recorder, const RoomIndex& rooms)
      : environment_(environment), recorder_(recorder), rooms_(rooms) {}

  // Validates `request`. Its limit must not exceed `max_row_count`, which is also the default.
  static QueryResult<LeaderboardQuery> parse_leaderboard_request(
      const pb::GetLeaderboard& request, uint32_t max_row_count = limits::kMaxPageRows);

  // The cost of a page does not depend on its offset.
  void get_leaderboard_page(LeaderboardQuery query, QueryCallback<pb::Leaderboard> callback) const;
  void get_player_page(pb::GetPlayer request, QueryCallback<pb::PlayerPage> callback) const;
  // Waits until every race that has ended is stored.
  void get_replay_piece(pb::GetReplay request, QueryCallback<pb::ReplayPiece> callback) const;
  pb::RoomList list_rooms(const pb::ListRooms& request) const;

 private:
  const Environment& environment_;
  Recorder& recorder_;
  const RoomIndex& rooms_;
};

}  // namespace race2048::server
