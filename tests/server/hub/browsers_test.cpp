// Hub features for browsers: token sign-in, tile moves (`travels`) and anonymous spectators.
#include <gmock/gmock.h>

#include <format>

#include "tests/support/simulation.h"

namespace race2048 {
namespace {

using namespace std::chrono_literals;

class Browsers : public testing::Test {
 protected:
  pb::ErrorCode watch_by_code(SimulatedClient& spectator) {
    return spectator.request_error_code(
        std::format("watch_room {{code: '{}'}}", get_room().code()));
  }
  pb::ErrorCode watch_by_id(SimulatedClient& spectator) {
    return spectator.request_error_code(std::format("watch_room {{room_id: {}}}", get_room().id()));
  }
  const pb::Room& get_room() {
    simulation_.run_for(100ms);
    return *maple_.session->get_room();
  }

  Simulation simulation_;
  SimulatedClient& maple_ = simulation_.enter_room("maple");
  SimulatedClient& spectator_ = simulation_.connect_with_handshake();
};

TEST_F(Browsers, ATokenIsAPlayerAndIsStoredOnlyAsAHash) {
  const std::string token(32, 't');
  const auto sign_in = [&](const std::string& token_value) {
    return simulation_.connect_with_handshake().request_error_code(
        std::format("sign_in {{name: 'comet' token: '{}'}}", token_value));
  };
  EXPECT_EQ(sign_in(token), pb::ERROR_UNSPECIFIED);
  EXPECT_EQ(sign_in(token), pb::ERROR_UNSPECIFIED);
  EXPECT_EQ(sign_in(std::string(32, 'u')), pb::ERROR_NAME_TAKEN);
  EXPECT_EQ(sign_in("short"), pb::ERROR_INVALID_ARGUMENT);
  EXPECT_EQ(simulation_.count_rows("players WHERE instr(public_key, CAST('tttttttt' AS BLOB))"), 0);

  // A public key is not secret, so it must not authenticate when sent as a token.
  pb::Request request;
  request.mutable_sign_in()->set_name("maple");
  request.mutable_sign_in()->set_token(Simulation::derive_identity("maple").get_public_key());
  request.mutable_sign_in()->set_public_key(request.sign_in().token());
  EXPECT_EQ(spectator_.send_request(request).error().code(), pb::ERROR_NAME_TAKEN);
}

TEST_F(Browsers, OnlyAClientThatAsksIsToldHowTilesTravelledAndNotOnAHiddenBoard) {
  SimulatedClient& thin_client = simulation_.connect_client();
  pb::ClientMessage hello;
  hello.mutable_hello()->set_protocol_version(kProtocolVersion);
  hello.mutable_hello()->set_travels(true);
  thin_client.send_message(hello);
  for (const bool hidden : {false, true}) {
    maple_.request_error_code(std::format("set_options {{options {{hide_boards: {}}}}}", hidden));
    maple_.request_error_code("start_race {}");
    pb::ClientMessage watch_request;
    watch_request.mutable_request()->mutable_watch_room()->set_code(get_room().code());
    thin_client.send_message(watch_request);
    watch_by_code(spectator_);
    simulation_.run_for(3s);
    const Board before = maple_.get_own_lane().board;
    const Direction direction =
        slide_board(before, Direction::Up).moved ? Direction::Up : Direction::Down;
    maple_.session->submit_move(direction, simulation_.get_time());
    simulation_.run_for(100ms);

    std::string expected;
    for (const auto [from, to] : trace_slide(before, direction)) {
      if (from != to && !hidden) expected += {static_cast<char>(from), static_cast<char>(to)};
    }
    EXPECT_EQ(thin_client.get_received_messages(pb::ServerMessage::kLane).back().lane().travels(),
              expected);
    EXPECT_EQ(spectator_.get_received_messages(pb::ServerMessage::kLane).back().lane().travels(),
              "");
    maple_.request_error_code("end_race {}");
  }
}

TEST_F(Browsers, AnAnonymousSpectatorIsCountedReadOnlyAndBlocksNoRace) {
  maple_.request_error_code("say {text: 'before'}");
  ASSERT_EQ(watch_by_id(spectator_), pb::ERROR_UNSPECIFIED);
  maple_.request_error_code("say {text: 'after'}");
  EXPECT_EQ(get_room().onlookers(), 1);
  EXPECT_TRUE(spectator_.get_received_messages(pb::ServerMessage::kChat).empty());
  EXPECT_EQ(get_room().members_size(), 1);
  EXPECT_EQ(spectator_.request_error_code("say {text: 'boo'}"), pb::ERROR_NOT_SIGNED_IN);
  EXPECT_EQ(watch_by_code(maple_), pb::ERROR_ALREADY_SIGNED_IN);
  simulation_.start_race({&maple_, &simulation_.enter_room("comet")});
  EXPECT_EQ(spectator_.get_received_messages(pb::ServerMessage::kRace).size(), 1);

  spectator_.sends_pings = false;
  simulation_.run_for(20s);
  EXPECT_EQ(get_room().onlookers(), 0);

  SimulatedClient& later = simulation_.connect_with_handshake();
  watch_by_code(later);
  later.request_error_code(
      std::format("sign_in {{name: 'otter' token: '{}'}}", std::string(32, 't')));
  EXPECT_EQ(get_room().onlookers(), 0);
}

TEST_F(Browsers, APrivateOrLockedRoomIsWatchedOnlyByItsCode) {
  watch_by_id(spectator_);
  const std::string old_code = get_room().code();
  maple_.request_error_code("set_room {settings {is_private: true}}");
  EXPECT_EQ(spectator_.request_error_code("watch_room {code: '" + old_code + "'}"),
            pb::ERROR_NO_SUCH_ROOM);
  EXPECT_EQ(get_room().onlookers(), 0);
  EXPECT_EQ(spectator_.get_received_messages(pb::ServerMessage::kKicked).size(), 1);
  EXPECT_EQ(watch_by_id(spectator_), pb::ERROR_NO_SUCH_ROOM);
  maple_.request_error_code("set_room {settings {locked: true}}");
  EXPECT_EQ(watch_by_id(spectator_), pb::ERROR_ROOM_LOCKED);
  EXPECT_EQ(watch_by_code(spectator_), pb::ERROR_UNSPECIFIED);

  maple_.leave_room();
  simulation_.run_for(1s);
  EXPECT_EQ(spectator_.get_received_messages(pb::ServerMessage::kKicked).size(), 2);
  for (int guess = 1; guess < limits::kInvalidRoomCodeRate.burst; ++guess)
    EXPECT_EQ(spectator_.request_error_code("watch_room {code: 'KQ7MXB'}"), pb::ERROR_NO_SUCH_ROOM);
  EXPECT_EQ(spectator_.request_error_code("watch_room {code: 'KQ7MXB'}"), pb::ERROR_TOO_FAST);
}

}  // namespace
}  // namespace race2048
