#include <gmock/gmock.h>

#include "shared/wire/convert.h"
#include "tests/support/simulation.h"

namespace race2048 {
namespace {

using namespace std::chrono_literals;

TEST(Rooms, ForbiddenRequestsReturnAnErrorCodeAndChangeNothing) {
  Simulation simulation;
  SimulatedClient& owner = simulation.enter_room("maple");
  SimulatedClient& member = simulation.enter_room("comet");
  SimulatedClient& outsider = simulation.sign_in_player("otter");
  SimulatedClient& anonymous = simulation.connect_with_handshake();
  simulation.run_for(100ms);
  const size_t received_count = owner.get_received_messages(pb::ServerMessage::kRoom).size();

  EXPECT_EQ(anonymous.request_error_code("open_room {name: 'x'}"), pb::ERROR_NOT_SIGNED_IN);
  EXPECT_EQ(anonymous.request_error_code("join_room {room_id: 1}"), pb::ERROR_NOT_SIGNED_IN);
  EXPECT_EQ(anonymous.request_error_code(""), pb::ERROR_UNSUPPORTED);
  EXPECT_EQ(anonymous.request_error_code("get_leaderboard {limit: 101}"),
            pb::ERROR_INVALID_ARGUMENT);
  EXPECT_EQ(anonymous.request_error_code("get_leaderboard {period: 9}"),
            pb::ERROR_INVALID_ARGUMENT);
  for (const char* request : {"set_ready {}", "leave_room {}", "start_race {}", "set_options {}"}) {
    EXPECT_EQ(outsider.request_error_code(request), pb::ERROR_NOT_IN_ROOM);
  }
  EXPECT_EQ(member.request_error_code("join_room {room_id: 7}"), pb::ERROR_NO_SUCH_ROOM);
  EXPECT_EQ(member.request_error_code("open_room {name: ' '}"), pb::ERROR_INVALID_ARGUMENT);
  EXPECT_EQ(member.request_error_code("start_race {}"), pb::ERROR_NOT_OWNER);
  EXPECT_EQ(member.request_error_code("set_options {options {size: 5}}"), pb::ERROR_NOT_OWNER);
  EXPECT_EQ(owner.request_error_code("set_options {options {size: 7}}"),
            pb::ERROR_INVALID_ARGUMENT);
  simulation.run_for(100ms);
  EXPECT_EQ(owner.get_received_messages(pb::ServerMessage::kRoom).size(), received_count);

  simulation.start_race({&owner, &member});
  EXPECT_EQ(owner.request_error_code("set_options {}"), pb::ERROR_RACE_RUNNING);
  EXPECT_EQ(owner.request_error_code("start_race {}"), pb::ERROR_RACE_RUNNING);
}

TEST(Rooms, ARaceStartsWhenTheLastOfTwoOrMoreIsReady) {
  Simulation simulation;
  SimulatedClient& first = simulation.enter_room("maple", "Lunch", {.size = 5});
  first.session->set_ready(true, {});
  SimulatedClient& second = simulation.enter_room("comet", " LUNCH");
  simulation.run_for(1s);
  EXPECT_FALSE(first.session->is_racing());
  second.session->set_ready(true, {});
  simulation.run_for(1ms);
  ASSERT_TRUE(first.session->is_racing() && second.session->is_racing());
  EXPECT_EQ(second.session->get_race()->get_race_time(simulation.get_time()), -2999ms);
  EXPECT_EQ(second.session->get_race()->get_options().size, 5);
  EXPECT_EQ(first.session->get_race()->get_lanes()[0].board,
            second.session->get_race()->get_lanes()[1].board);
}

TEST(Rooms, WhenTheOwnerLeavesTheNextPlayerCanStartAndTheUnreadyWatch) {
  Simulation simulation;
  SimulatedClient& owner = simulation.enter_room("maple");
  SimulatedClient& next = simulation.enter_room("comet");
  SimulatedClient& idle = simulation.enter_room("otter");
  owner.leave_room();
  simulation.run_for(100ms);
  EXPECT_TRUE(next.session->is_owner());
  simulation.start_race({&next});
  EXPECT_EQ(idle.session->get_race()->get_racers().size(), 1);

  idle.send_move(1, Direction::Left);
  simulation.run_for(1ms);
  EXPECT_EQ(idle.received.back().message.answer().outcome(), pb::MOVE_OUTCOME_NOT_RACING);
}

TEST(Rooms, AreListedInPagesAndCloseWhenEmpty) {
  Simulation simulation;
  SimulatedClient& first = simulation.enter_room("p", "first");
  for (size_t count = 0; count < limits::kMaxPageRows; ++count) {
    simulation.enter_room(std::to_string(count), std::to_string(count));
  }
  SimulatedClient& anonymous_client = simulation.connect_with_handshake();
  const auto list_rooms = [&](uint32_t after) {
    return anonymous_client
        .send_request(
            [&](const auto& callback) { anonymous_client.session->list_rooms(after, callback); })
        .rooms();
  };
  EXPECT_TRUE(list_rooms(0).more());
  EXPECT_EQ(list_rooms(100).rooms_size(), 1);
  first.send_request([&](const auto& callback) { first.session->leave_room(callback); });
  EXPECT_EQ(first.session->get_room(), nullptr);
  EXPECT_FALSE(list_rooms(0).more());
  EXPECT_EQ(list_rooms(0).rooms(0).name(), "0");
}

TEST(Rooms, ARematchHasANewSeedAndTheWinIsCounted) {
  Simulation simulation;
  SimulatedClient& winner = simulation.enter_room("maple", "room", {.goal = 128});
  SimulatedClient& loser = simulation.enter_room("comet");
  simulation.start_race({&winner, &loser});
  winner.bot = std::make_unique<client::BotPlayer>(*winner.session, kHard, 3);
  ASSERT_TRUE(simulation.run_until([&] { return loser.session->get_outcome() != nullptr; }));
  simulation.run_for(100ms);
  EXPECT_TRUE(loser.session->get_outcome()->seed_verified);
  EXPECT_EQ(loser.get_received_messages(pb::ServerMessage::kDeadline).size(), 1);
  EXPECT_EQ(loser.session->get_room()->members(0).wins(), 1);
  EXPECT_FALSE(loser.session->is_ready());

  simulation.start_race({&winner, &loser});
  const auto races = loser.get_received_messages(pb::ServerMessage::kRace);
  EXPECT_NE(races.at(0).race().seed_hash(), races.at(1).race().seed_hash());
}

}  // namespace
}  // namespace race2048
