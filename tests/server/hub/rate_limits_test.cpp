// Rate limits that follow the player and the address.
#include <gmock/gmock.h>

#include <format>
#include <set>

#include "tests/support/simulation.h"

namespace race2048 {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

class RateLimits : public testing::Test {
 protected:
  SimulatedClient& sign_in_from(const std::string& name, const std::string& address) {
    SimulatedClient& client = simulation_.connect_with_handshake(address);
    const pb::Response response = client.send_request([&](const auto& callback) {
      client.session->sign_in(Simulation::derive_identity(name), name, false, callback);
    });
    EXPECT_TRUE(response.has_signed_in()) << response.error().message();
    return client;
  }

  // Sends `request` `count` times without waiting. Returns the responses that arrive at once.
  std::vector<pb::ServerMessage> send_burst(SimulatedClient& client, const pb::Request& request,
                                            int count) {
    pb::ClientMessage message;
    *message.mutable_request() = request;
    client.received.clear();
    for (int index = 0; index < count; ++index) client.send_message(message);
    simulation_.run_for(0ms);
    return client.get_received_messages(pb::ServerMessage::kResponse);
  }

  // Sends `request` from a series of connections, each within its own burst, until one is refused.
  // Returns the number that were not, and sets `refusal_`.
  int count_until_refused(const pb::Request& request, bool signs_in) {
    int accepted_count = 0;
    refusal_.Clear();
    for (int index = 0; index < 200 && !refusal_.has_localized(); ++index) {
      // Each address is different, but in the same /64.
      const std::string address = std::format("2001:db8::{:x}", index + 1);
      SimulatedClient& client = signs_in ? sign_in_from(std::format("guest {}", index), address)
                                         : simulation_.connect_with_handshake(address);
      for (const auto& message : send_burst(client, request, limits::kExpensiveRequestRate.burst)) {
        if (message.response().error().code() == pb::ERROR_TOO_FAST) {
          refusal_ = message.response().error();
        } else {
          ++accepted_count;
        }
      }
      client.disconnect();
    }
    return accepted_count;
  }

  static pb::Request make_open_room_request() {
    pb::Request request;
    request.mutable_open_room()->set_name("room");
    request.mutable_open_room()->set_always_new(true);
    return request;
  }

  static std::string make_code_request(const char* kind, const SimulatedClient& owner) {
    return std::format("{} {{code: '{}'}}", kind, owner.session->get_room()->code());
  }

  Simulation simulation_;
  pb::Error refusal_;
};

TEST_F(RateLimits, ReconnectingFromAnyAddressDoesNotRefillAPlayersRequests) {
  const int burst = limits::kExpensiveRequestRate.burst;
  EXPECT_EQ(send_burst(sign_in_from("maple", "10.0.0.1"), make_open_room_request(), burst).size(),
            burst);
  SimulatedClient& reconnected = sign_in_from("maple", "10.0.0.2");
  EXPECT_THAT(send_burst(reconnected, make_open_room_request(), 5), testing::IsEmpty());
  simulation_.run_for(5s);
  EXPECT_EQ(reconnected.get_received_messages(pb::ServerMessage::kResponse).size(), 5);
}

TEST_F(RateLimits, ReconnectingDoesNotRefillAPlayersChatLines) {
  SimulatedClient& client = simulation_.enter_room("maple");
  for (int count = 0; count < limits::kPlayerChatRate.burst; ++count)
    ASSERT_EQ(client.request_error_code("say {text: 'hi'}"), pb::ERROR_UNSPECIFIED);
  EXPECT_EQ(simulation_.sign_in_player("maple").request_error_code("say {text: 'hi'}"),
            pb::ERROR_TOO_FAST);
}

TEST_F(RateLimits, NewPlayersDoNotRefillTheNewRoomsOfAnAddress) {
  const SimulatedClient& owner = simulation_.enter_room("maple");
  EXPECT_EQ(count_until_refused(make_open_room_request(), true), limits::kNewRoomRate.burst);
  EXPECT_EQ(refusal_.localized().id(), "room.open_rate_limited");
  EXPECT_THAT(refusal_.message(), HasSubstr("new rooms from one address is 10 a second"));

  EXPECT_EQ(sign_in_from("comet", "2001:db8::ffff")
                .request_error_code(make_code_request("join_room", owner)),
            pb::ERROR_UNSPECIFIED);
  EXPECT_FALSE(
      sign_in_from("otter", "2001:db8:0:1::1").send_request(make_open_room_request()).has_error());
  simulation_.run_for(1s);
  EXPECT_FALSE(
      sign_in_from("birch", "2001:db8::ffff").send_request(make_open_room_request()).has_error());
}

TEST_F(RateLimits, TheLimitOnNewRoomsDoesNotRefuseJoiningOne) {
  const SimulatedClient& owner = simulation_.enter_room("maple", "den");
  count_until_refused(make_open_room_request(), true);
  SimulatedClient& guest = sign_in_from("comet", "2001:db8::ffff");
  ASSERT_EQ(guest.request_error_code("open_room {name: 'new'}"), pb::ERROR_TOO_FAST);

  for (const char* request : {"open_room {name: 'den'}", "quick_join {otherwise {name: 'new'}}"}) {
    ASSERT_EQ(guest.request_error_code(request), pb::ERROR_UNSPECIFIED) << request;
    EXPECT_EQ(guest.session->get_room()->id(), owner.session->get_room()->id());
    guest.leave_room();
  }
}

TEST_F(RateLimits, RenewingACodeIsACostlyRequest) {
  SimulatedClient& owner = simulation_.enter_room("maple");
  simulation_.run_for(1s);
  pb::Request request;
  request.mutable_renew_code();
  const int burst = limits::kExpensiveRequestRate.burst;
  EXPECT_EQ(send_burst(owner, request, burst + 5).size(), burst);
}

TEST_F(RateLimits, OneAddressRacesOnlyItsShareOfTheServerBots) {
  constexpr size_t kBotsPerRoom = limits::kMaxRoomPlayers - 1;
  const auto open_room_with_bots = [&](const std::string& address) -> SimulatedClient& {
    SimulatedClient& owner = sign_in_from(address, address);
    EXPECT_FALSE(owner.send_request(make_open_room_request()).has_error());
    for (size_t count = 0; count < kBotsPerRoom; ++count)
      EXPECT_EQ(owner.request_error_code("add_bot {}"), pb::ERROR_UNSPECIFIED);
    return owner;
  };
  std::vector<SimulatedClient*> owners;
  while (owners.size() < server::RoomIndex::kMaxServerBotsPerAddress / kBotsPerRoom) {
    owners.push_back(&open_room_with_bots(std::format("2001:db8::{}", owners.size() + 1)));
    ASSERT_EQ(owners.back()->request_error_code("start_race {}"), pb::ERROR_UNSPECIFIED);
  }
  SimulatedClient& last = open_room_with_bots("2001:db8::ffff");
  EXPECT_EQ(last.request_error_code("start_race {}"), pb::ERROR_SERVER_FULL);
  EXPECT_EQ(open_room_with_bots("10.0.0.2").request_error_code("start_race {}"),
            pb::ERROR_UNSPECIFIED);

  // The bots count until their race ends, wherever its owner is by then.
  owners.front()->disconnect();
  SimulatedClient& moved = sign_in_from("2001:db8::1", "10.0.0.3");
  EXPECT_EQ(last.request_error_code("start_race {}"), pb::ERROR_SERVER_FULL);
  EXPECT_EQ(moved.request_error_code("end_race {}"), pb::ERROR_UNSPECIFIED);
  EXPECT_EQ(last.request_error_code("start_race {}"), pb::ERROR_UNSPECIFIED);
}

TEST_F(RateLimits, OnlyASignInIsQueuedUnderItsAddress) {
  SimulatedClient& client = sign_in_from("maple", "2001:db8::1");
  EXPECT_EQ(simulation_.last_store_queue_key, "2001:db8:0:0::/64");
  client.request_error_code("get_leaderboard {}");
  EXPECT_EQ(simulation_.last_store_queue_key, "");
}

TEST_F(RateLimits, NewPlayersDoNotRefillTheRaceStartsOfAnAddress) {
  pb::Request play_solo;
  play_solo.mutable_play_solo();
  int start_count = 0;
  for (int index = 0; index < 100 && !refusal_.has_localized(); ++index) {
    SimulatedClient& client = simulation_.sign_in_player(std::format("guest {}", index));
    for (int count = 0; count < 50 && !refusal_.has_localized(); ++count) {
      refusal_ = send_burst(client, play_solo, 1).at(0).response().error();
      start_count += refusal_.has_localized() ? 0 : 1;
    }
    client.disconnect();
  }
  EXPECT_EQ(start_count, limits::kRaceStartRate.burst);
  EXPECT_EQ(refusal_.localized().id(), "race.start_rate_limited");
}

TEST_F(RateLimits, AnonymousRequestsAreLimitedByAddressAndDoNotLockPlayersOut) {
  pb::Request request;
  request.mutable_list_rooms();
  EXPECT_EQ(count_until_refused(request, false), limits::kAnonymousRequestRate.burst);
  EXPECT_THAT(refusal_.message(), HasSubstr("requests before sign-in"));
  request.mutable_get_player();
  EXPECT_EQ(count_until_refused(request, false), limits::kQueryRate.burst);
  EXPECT_THAT(refusal_.message(), HasSubstr("database queries"));
  request.mutable_get_replay();
  EXPECT_EQ(count_until_refused(request, false), limits::kReplayPieceRate.burst);
  EXPECT_THAT(refusal_.message(), HasSubstr("replay pieces"));

  EXPECT_FALSE(
      sign_in_from("maple", "2001:db8::1").send_request(make_open_room_request()).has_error());
}

TEST_F(RateLimits, SignInsAndRequestsByPlayersAreLimitedByAddress) {
  pb::Request request;
  request.mutable_set_spectator();
  EXPECT_EQ(count_until_refused(request, true), limits::kPlayerRequestRate.burst);
  EXPECT_THAT(refusal_.message(), HasSubstr("requests by players"));
  simulation_.run_for(1s);
  request.mutable_sign_in();
  EXPECT_EQ(count_until_refused(request, false), limits::kSignInRate.burst);
  EXPECT_THAT(refusal_.message(), HasSubstr("sign-ins"));
}

TEST_F(RateLimits, AReturningPlayerRetriesASignInThatWasRateLimited) {
  SimulatedClient& player = simulation_.enter_room("maple");
  player.drop_network_for(10s);
  std::vector<SimulatedClient*> others(20);
  for (SimulatedClient*& other : others) other = &simulation_.connect_with_handshake();
  simulation_.run_for(player.network_restored_at - 1ms - simulation_.get_time());
  pb::Request invalid_sign_in;
  invalid_sign_in.mutable_sign_in();
  for (SimulatedClient* other : others) send_burst(*other, invalid_sign_in, 150);
  simulation_.run_for(100ms);
  ASSERT_EQ(
      player.get_received_messages(pb::ServerMessage::kResponse).back().response().error().code(),
      pb::ERROR_TOO_FAST);
  simulation_.run_for(5s);
  EXPECT_TRUE(player.session->is_online());
}

TEST_F(RateLimits, NewConnectionsAreLimitedByAddress) {
  for (int count = 0; count < limits::kConnectionRate.burst; ++count) {
    SimulatedClient& client = simulation_.connect_client();
    simulation_.run_for(0ms);
    ASSERT_TRUE(client.connected);
    client.disconnect();
  }
  const SimulatedClient& refused = simulation_.connect_client();
  simulation_.run_for(0ms);
  ASSERT_EQ(refused.get_goodbye_code(), pb::ERROR_SERVER_FULL);
  EXPECT_THAT(refused.received.back().message.goodbye().message(), HasSubstr("new connections"));
}

TEST_F(RateLimits, WrongCodesBlockOnlyGuessesOfSecretCodes) {
  const SimulatedClient& public_owner = simulation_.enter_room("maple", "public");
  SimulatedClient& locked_owner = simulation_.enter_room("comet", "locked");
  locked_owner.request_error_code("set_room {settings {locked: true}}");
  SimulatedClient& private_owner = simulation_.enter_room("otter", "private");
  private_owner.request_error_code("set_room {settings {is_private: true}}");
  const std::string join_private = make_code_request("join_room", private_owner);
  SimulatedClient& guesser = simulation_.sign_in_player("birch");
  for (int count = 0; count < limits::kInvalidRoomCodeRate.burst; ++count)
    ASSERT_EQ(guesser.request_error_code("join_room {code: 'BBBBBB'}"), pb::ERROR_NO_SUCH_ROOM);

  EXPECT_EQ(guesser.request_error_code("join_room {code: 'BBBBBB'}"), pb::ERROR_TOO_FAST);
  EXPECT_EQ(guesser.request_error_code(join_private), pb::ERROR_TOO_FAST);
  SimulatedClient& display = simulation_.connect_with_handshake();
  EXPECT_EQ(display.request_error_code(make_code_request("watch_room", locked_owner)),
            pb::ERROR_TOO_FAST);

  EXPECT_EQ(display.request_error_code(make_code_request("watch_room", public_owner)),
            pb::ERROR_UNSPECIFIED);
  EXPECT_EQ(simulation_.sign_in_player("guest").request_error_code(
                make_code_request("join_room", public_owner)),
            pb::ERROR_UNSPECIFIED);
  private_owner.disconnect();
  EXPECT_EQ(simulation_.sign_in_player("otter").request_error_code(join_private),
            pb::ERROR_UNSPECIFIED);
}

TEST_F(RateLimits, SixtyFourPhonesBehindOneAddressReachNoLimit) {
  std::vector<SimulatedClient*> phones;
  phones.reserve(limits::kMaxRoomPlayers);
  for (size_t index = 0; index < limits::kMaxRoomPlayers; ++index)
    phones.push_back(&simulation_.enter_room(std::format("phone {}", index)));
  simulation_.start_race(phones);

  // For half a minute each refreshes a leaderboard and the room list four times a second, which is
  // twice the rate of any client, and reconnects every two seconds.
  std::set<pb::ErrorCode> codes;
  size_t response_count = 0;
  const auto record_response = [&](const pb::Response& response) {
    codes.insert(response.error().code());
    ++response_count;
  };
  constexpr size_t kStepCount = 120;
  for (size_t step = 0; step < kStepCount; ++step) {
    for (size_t index = 0; index < phones.size(); ++index) {
      SimulatedClient*& phone = phones[index];
      if (step % 8 == 0) {
        phone->disconnect();
        phone->received.clear();
        phone = &simulation_.sign_in_player(std::format("phone {}", index));
        phone->session->join_by_code(phone->session->get_room()->code(), record_response);
      }
      if (step % 8 == 1)
        phone->session->submit_move(kDirections[step / 8 % 4], simulation_.get_time());
      phone->session->request_leaderboard({}, record_response);
      phone->session->list_rooms(0, record_response);
    }
    simulation_.run_for(250ms);
  }
  EXPECT_THAT(codes, testing::ElementsAre(pb::ERROR_UNSPECIFIED));
  EXPECT_EQ(response_count, phones.size() * (2 * kStepCount + kStepCount / 8));
}

}  // namespace
}  // namespace race2048
