#include <gmock/gmock.h>

#include "tests/support/simulation.h"

namespace race2048 {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

pb::ClientMessage make_hello_message(uint32_t version) {
  pb::ClientMessage message;
  message.mutable_hello()->set_protocol_version(version);
  return message;
}

pb::Response sign_in(SimulatedClient& client, const std::string& key, const std::string& name) {
  return client.send_request([&](const auto& callback) {
    client.session->sign_in(Simulation::derive_identity(key), name, false, callback);
  });
}

TEST(Handshake, AnotherVersionIsToldBothVersions) {
  Simulation simulation;
  SimulatedClient& client = simulation.connect_client();
  client.send_message(make_hello_message(99));
  simulation.run_for(1ms);
  EXPECT_EQ(client.get_goodbye_code(), pb::ERROR_VERSION_MISMATCH);
  EXPECT_THAT(client.received.back().message.goodbye().message(),
              testing::AllOf(HasSubstr("protocol 2"), HasSubstr("protocol 99")));
  EXPECT_FALSE(client.connected);
}

TEST(Handshake, OutOfOrderOrInvalidMessagesCloseTheConnection) {
  Simulation simulation;
  pb::ClientMessage move_without_direction;
  move_without_direction.mutable_move()->set_sequence(1);
  SimulatedClient& without_hello = simulation.connect_client();
  without_hello.send_message(move_without_direction);
  std::vector<SimulatedClient*> clients{&without_hello};
  for (const pb::ClientMessage& message :
       {make_hello_message(kProtocolVersion), pb::ClientMessage(), move_without_direction}) {
    clients.push_back(&simulation.connect_with_handshake());
    clients.back()->send_message(message);
  }
  simulation.run_for(1ms);
  for (const SimulatedClient* client : clients)
    EXPECT_EQ(client->get_goodbye_code(), pb::ERROR_MALFORMED);
}

TEST(Handshake, SilenceIsTimedOutButPingsKeepAConnection) {
  Simulation simulation;
  SimulatedClient& no_handshake = simulation.connect_client();
  SimulatedClient& silent = simulation.connect_with_handshake();
  silent.sends_pings = false;
  SimulatedClient& idle = simulation.connect_with_handshake();
  simulation.run_for(limits::kHandshakeTimeout + 1s);
  EXPECT_EQ(no_handshake.get_goodbye_code(), pb::ERROR_TIMED_OUT);
  EXPECT_TRUE(silent.connected);
  simulation.run_for(limits::kIdleTimeout);
  EXPECT_EQ(silent.get_goodbye_code(), pb::ERROR_TIMED_OUT);
  EXPECT_TRUE(idle.connected);
}

TEST(Handshake, OneAddressGetsOnlyItsShareOfConnections) {
  Simulation simulation({.max_connections_per_address = 2});
  SimulatedClient& first = simulation.connect_client();
  simulation.connect_client();
  SimulatedClient& third = simulation.connect_client();
  SimulatedClient& other_address = simulation.connect_client("10.0.0.2");
  first.disconnect();
  simulation.run_for(1ms);
  SimulatedClient& later = simulation.connect_client();
  simulation.run_for(1ms);
  EXPECT_EQ(third.get_goodbye_code(), pb::ERROR_SERVER_FULL);
  EXPECT_TRUE(other_address.connected && later.connected);
}

TEST(Handshake, AnIdleServerSetsNoTimer) {
  Simulation simulation;
  simulation.enter_room("maple").disconnect();
  simulation.run_for(limits::kSeatTimeout + limits::kMembershipTimeout + 1s);
  EXPECT_EQ(simulation.get_hub().get_next_deadline(), kNever);
}

TEST(SignIn, AProofFromAnotherConnectionIsRefused) {
  Simulation simulation;
  const pb::Welcome other_welcome = *simulation.connect_with_handshake().session->get_welcome();
  const Identity victim = Simulation::derive_identity("maple");
  pb::Request request;
  request.mutable_sign_in()->set_name("maple");
  request.mutable_sign_in()->set_public_key(victim.get_public_key());
  request.mutable_sign_in()->set_signature(
      victim.sign_challenge(other_welcome.server_id(), other_welcome.challenge()));
  EXPECT_EQ(simulation.connect_with_handshake().send_request(request).error().code(),
            pb::ERROR_BAD_SIGNATURE);
}

TEST(SignIn, ANameBelongsToItsFirstKeyAndARejectedClientCanRetry) {
  Simulation simulation;
  simulation.sign_in_player("maple").disconnect();
  SimulatedClient& other = simulation.connect_with_handshake();
  EXPECT_EQ(sign_in(other, "other", " ＭＡＰＬＥ").error().code(), pb::ERROR_NAME_TAKEN);
  EXPECT_EQ(sign_in(other, "other", "\x1b").error().code(), pb::ERROR_INVALID_ARGUMENT);
  EXPECT_EQ(sign_in(other, "other", " oak ").signed_in().player().name(), "oak");
  EXPECT_EQ(sign_in(other, "third", "elm").error().code(), pb::ERROR_ALREADY_SIGNED_IN);
}

TEST(SignIn, ASecondSignInTakesOverTheSeatAndReplacesTheOldConnection) {
  Simulation simulation;
  SimulatedClient& old = simulation.enter_room("maple");
  SimulatedClient& rival = simulation.enter_room("comet");
  simulation.start_race({&old, &rival});
  for (const Direction direction : kDirections)
    old.session->submit_move(direction, simulation.get_time());
  simulation.run_for(100ms);
  const Board board = old.session->get_race()->get_lanes()[0].board;

  SimulatedClient& fresh = simulation.sign_in_player("maple");
  simulation.run_for(1ms);
  EXPECT_EQ(old.get_goodbye_code(), pb::ERROR_REPLACED);
  old.disconnect();
  simulation.run_for(100ms);
  ASSERT_TRUE(fresh.session->is_racing());
  EXPECT_EQ(fresh.session->get_race()->get_own_seat(), 0);
  EXPECT_EQ(fresh.session->get_race()->get_lanes()[0].board, board);
  EXPECT_EQ(rival.session->get_race()->get_lanes()[0].status, pb::LANE_STATUS_PLAYING);

  const uint32_t moves = fresh.session->get_race()->get_lanes()[0].moves;
  for (const Direction direction : kDirections)
    fresh.session->submit_move(direction, simulation.get_time());
  simulation.run_for(100ms);
  EXPECT_GT(rival.session->get_race()->get_lanes()[0].moves, moves);
}

TEST(SignIn, AKeyThatComesBackUnderANewNameIsRenamedInItsRoom) {
  Simulation simulation;
  simulation.enter_room("maple");
  SimulatedClient& rival = simulation.enter_room("comet");
  sign_in(simulation.connect_with_handshake(), "maple", "oak");
  simulation.run_for(100ms);
  EXPECT_EQ(rival.session->get_room()->members(0).player().name(), "oak");
}

TEST(Requests, AFloodIsSlowedAndEveryRequestIsStillAnswered) {
  Simulation simulation;
  SimulatedClient& client = simulation.connect_with_handshake();
  int response_count = 0;
  for (int count = 0; count < 400; ++count) {
    client.session->list_rooms(0, [&](const pb::Response&) { ++response_count; });
  }
  simulation.run_for(1s);
  EXPECT_LE(response_count, limits::kOtherMessageRate.burst + limits::kOtherMessageRate.per_second);
  simulation.run_for(4s);
  EXPECT_EQ(response_count, 400);
}

TEST(Requests, OneClientCannotFillTheStoresQueue) {
  Simulation simulation;
  SimulatedClient& client = simulation.connect_with_handshake();
  simulation.store_stalls = true;
  int response_count = 0;
  for (int count = 0; count < 50; ++count) {
    client.session->request_leaderboard({}, [&](const pb::Response&) { ++response_count; });
  }
  simulation.run_for(1s);
  EXPECT_EQ(simulation.store_request_count, limits::kMaxStoreRequestsPerConnection);
  simulation.store_stalls = false;
  simulation.run_for(1s);
  EXPECT_EQ(response_count, 50);
}

}  // namespace
}  // namespace race2048
