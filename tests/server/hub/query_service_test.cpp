// The query service as a caller without a connection uses it.
#include "server/hub/requests/query_service.h"

#include <gmock/gmock.h>

#include "tests/support/simulation.h"

namespace race2048::server {
namespace {

template <class T>
QueryCallback<T> make_capture_callback(std::optional<QueryResult<T>>& output) {
  return [&output](QueryResult<T> result, Instant) { output = std::move(result); };
}

TEST(QueryService, TheCallerChoosesTheMaximumPageSize) {
  pb::GetLeaderboard request;
  request.set_measure(pb::MEASURE_RATING);
  EXPECT_EQ(QueryService::parse_leaderboard_request(request)->limit, limits::kMaxPageRows);
  EXPECT_EQ(QueryService::parse_leaderboard_request(request, 1000)->limit, 1000);
  request.set_limit(1000);
  EXPECT_EQ(QueryService::parse_leaderboard_request(request).error().code(),
            pb::ERROR_INVALID_ARGUMENT);
  EXPECT_EQ(QueryService::parse_leaderboard_request(request, 1000)->limit, 1000);
  request.set_bots(true);
  EXPECT_FALSE(QueryService::parse_leaderboard_request(request, 1000));
}

TEST(QueryService, RunsTheCallbackLaterWithTheResultOrTheError) {
  Simulation party;
  party.sign_in_player("maple");
  const QueryService& service = party.get_hub().get_query_service();
  pb::GetPlayer request;
  request.set_name("maple");
  std::optional<QueryResult<pb::PlayerPage>> page;
  std::optional<QueryResult<pb::ReplayPiece>> piece;
  service.get_player_page(request, make_capture_callback(page));
  service.get_replay_piece({}, make_capture_callback(piece));
  EXPECT_FALSE(page || piece);
  ASSERT_TRUE(party.run_until([&] { return page && piece; }));
  EXPECT_EQ(page.value()->player().name(), "maple");
  EXPECT_EQ(piece.value().error().code(), pb::ERROR_NO_RACE);

  party.store_fails = true;
  std::optional<QueryResult<pb::Leaderboard>> leaderboard;
  service.get_leaderboard_page({.list = "rating", .limit = 1}, make_capture_callback(leaderboard));
  ASSERT_TRUE(party.run_until([&] { return leaderboard.has_value(); }));
  EXPECT_EQ(leaderboard.value().error().code(), pb::ERROR_STORAGE_UNAVAILABLE);
}

}  // namespace
}  // namespace race2048::server
