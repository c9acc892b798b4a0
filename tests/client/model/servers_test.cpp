#include <gtest/gtest.h>

#include "client/model/liveness.h"
#include "client/model/server_list.h"

namespace race2048::client {
namespace {

using namespace std::chrono_literals;

constexpr Instant kStart{1h};

pb::DiscoveryAnswer make_discovery_answer(const std::string& id) {
  pb::DiscoveryAnswer answer;
  answer.set_server_id(id);
  return answer;
}

TEST(ServerList, ListsAServerOnceAtALanAddressThatStillAnswers) {
  ServerList list;
  for (const char* host : {"127.0.0.1", "10.0.0.1", "10.1.0.1", "127.0.0.1"}) {
    list.on_answer(make_discovery_answer("a"), host, 1ms, kStart);
  }
  ASSERT_EQ(list.get_servers().size(), 1);
  EXPECT_EQ(list.get_servers()[0].address.host, "10.0.0.1");
  list.on_answer(make_discovery_answer("a"), "10.1.0.1", 1ms, kStart + 3s);
  EXPECT_EQ(list.get_servers()[0].address.host, "10.1.0.1");
}

TEST(ServerList, OutlastsALostAnswerButForgetsASilentServerAndIsBounded) {
  ServerList list;
  for (int id = 0; id < 1000; ++id)
    list.on_answer(make_discovery_answer(std::to_string(id)), "h", 1ms, kStart);
  list.remove_expired(kStart + 1s);
  EXPECT_EQ(list.get_servers().size(), limits::kMaxDiscoveredServers);
  list.remove_expired(kStart + 3s);
  EXPECT_TRUE(list.get_servers().empty());
}

TEST(Liveness, PingsAfterASecondAndGivesUpAfterFourSilentOnes) {
  const Liveness liveness(kStart);
  EXPECT_FALSE(liveness.should_ping(kStart + 999ms));
  EXPECT_TRUE(liveness.should_ping(kStart + 1s));
  EXPECT_FALSE(liveness.has_expired(kStart + 3999ms));
  EXPECT_TRUE(liveness.has_expired(kStart + 4s));
}

TEST(Liveness, GivesUpOnAServerThatPongsButNeverResponds) {
  Liveness liveness(kStart);
  pb::ClientMessage request;
  request.mutable_request()->set_id(1);
  liveness.on_sent(request, kStart);
  pb::ServerMessage message;
  message.mutable_pong();
  const Instant late = kStart + limits::kResponseTimeout;
  liveness.on_received(message, late);
  EXPECT_TRUE(liveness.has_expired(late));
  message.mutable_response()->set_id(1);
  liveness.on_received(message, late);
  EXPECT_FALSE(liveness.has_expired(late));
}

}  // namespace
}  // namespace race2048::client
