#include "server/hub/requests/query_service.h"

#include <format>
#include <utility>

#include "server/store/tables/entries.h"
#include "server/store/tables/replays.h"
#include "shared/wire/leaderboard_keys.h"

namespace race2048::server {

QueryResult<LeaderboardQuery> QueryService::parse_leaderboard_request(
    const pb::GetLeaderboard& request, uint32_t max_row_count) {
  const auto list = make_leaderboard_key(request);
  if (!list) return make_argument_failure(list.error());
  if (!pb::Period_IsValid(request.period()))
    return make_argument_failure("That period is unknown.");
  if (request.limit() > max_row_count)
    return make_argument_failure(std::format("A page has at most {} rows.", max_row_count));
  LeaderboardQuery query{.list = *list,
                         .period = request.period(),
                         .offset = request.offset(),
                         .limit = request.limit() == 0 ? max_row_count : request.limit(),
                         .viewer_key = request.viewer_key()};
  if (request.viewer_id() != 0) query.viewer = PlayerId{request.viewer_id()};
  return query;
}

void QueryService::get_leaderboard_page(LeaderboardQuery query,
                                        QueryCallback<pb::Leaderboard> callback) const {
  environment_.submit_task(make_task(read_leaderboard, std::move(query), std::move(callback)));
}

void QueryService::get_player_page(pb::GetPlayer request,
                                   QueryCallback<pb::PlayerPage> callback) const {
  environment_.submit_task(make_task(read_player_page, std::move(request), std::move(callback)));
}

void QueryService::get_replay_piece(pb::GetReplay request,
                                    QueryCallback<pb::ReplayPiece> callback) const {
  recorder_.submit_after_writes(
      make_task(read_replay_chunk, std::move(request), std::move(callback)));
}

pb::RoomList QueryService::list_rooms(const pb::ListRooms& request) const {
  return rooms_.list_public_rooms(RoomId{request.after_id()}, limits::kMaxPageRows);
}

}  // namespace race2048::server
