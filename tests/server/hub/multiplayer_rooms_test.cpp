// Private rooms, chat, spectators, series and the owner's tools.
#include <gmock/gmock.h>

#include <format>

#include "shared/wire/framing.h"
#include "tests/support/simulation.h"

namespace race2048 {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

class PartyRooms : public testing::Test {
 protected:
  std::string make_join_request() const {
    return std::format("join_room {{code: '{}'}}", owner_.session->get_room()->code());
  }
  static std::string make_kick_request(const SimulatedClient& client) {
    return std::format("kick {{player_id: {}}}", client.session->get_player_id());
  }

  static std::vector<std::string> get_chat_texts(const SimulatedClient& client) {
    std::vector<std::string> texts;
    for (const auto* line : client.session->get_chat().get_visible_lines()) {
      if (line->kind == client::ChatLog::Line::Kind::Message) texts.push_back(line->chat.text());
    }
    return texts;
  }

  Simulation simulation_;
  SimulatedClient& owner_ = simulation_.enter_room("maple", "room", {.goal = 128});
  SimulatedClient& member_ = simulation_.enter_room("comet");
  SimulatedClient& outsider_ = simulation_.sign_in_player("otter");
};

TEST_F(PartyRooms, APrivateRoomIsListedNowhereAndOnlyItsCodeLeadsIn) {
  owner_.request_error_code("set_room {settings {is_private: true}}");
  simulation_.start_race({&owner_, &member_});
  EXPECT_EQ(simulation_.get_hub().make_discovery_answer(10).room_count(), 0);
  EXPECT_EQ(
      outsider_
          .send_request([&](const auto& callback) { outsider_.session->list_rooms(0, callback); })
          .rooms()
          .rooms_size(),
      0);
  EXPECT_EQ(outsider_.request_error_code("join_room {room_id: 1}"), pb::ERROR_NO_SUCH_ROOM);
  EXPECT_EQ(outsider_.request_error_code("join_room {room_id: 1 code: 'BBBBBB'}"),
            pb::ERROR_NO_SUCH_ROOM);
  for (const char* request : {"quick_join {otherwise {name: 'x'}}", "open_room {name: 'room'}"}) {
    outsider_.request_error_code(request);
    EXPECT_NE(outsider_.session->get_room()->id(), 1);
  }
  EXPECT_TRUE(outsider_.get_received_messages(pb::ServerMessage::kRace).empty());
  EXPECT_EQ(outsider_.request_error_code(make_join_request()), pb::ERROR_UNSPECIFIED);
  EXPECT_TRUE(outsider_.session->is_racing());
}

TEST_F(PartyRooms, WrongCodesAreThrottledByAddressAcrossConnections) {
  owner_.request_error_code("set_room {settings {is_private: true}}");
  for (int count = 0; count < limits::kInvalidRoomCodeRate.burst; ++count) {
    ASSERT_EQ(outsider_.request_error_code("join_room {code: 'BBBBBB'}"), pb::ERROR_NO_SUCH_ROOM);
  }
  outsider_.disconnect();
  SimulatedClient& reconnected = simulation_.sign_in_player("birch");
  EXPECT_EQ(reconnected.request_error_code(make_join_request()), pb::ERROR_TOO_FAST);
  simulation_.run_for(5s);
  EXPECT_EQ(reconnected.request_error_code(make_join_request()), pb::ERROR_UNSPECIFIED);
}

TEST_F(PartyRooms, QuickJoinPrefersTheFullestLobbyToARunningRace) {
  simulation_.enter_room("birch", "small");
  outsider_.request_error_code("quick_join {otherwise {name: 'x'}}");
  EXPECT_EQ(outsider_.session->get_room()->name(), "room");
  outsider_.leave_room();
  simulation_.start_race({&owner_, &member_});
  outsider_.request_error_code("quick_join {otherwise {name: 'x'}}");
  EXPECT_EQ(outsider_.session->get_room()->name(), "small");
}

TEST_F(PartyRooms, ARoomThatMustBeNewIsNotTheOneOfThatNameThatAnotherNowOwns) {
  owner_.leave_room();
  owner_.request_error_code("open_room {name: 'room' always_new: true}");
  EXPECT_TRUE(owner_.session->is_owner());
}

TEST_F(PartyRooms, OnlyTheOwnerHasTheOwnersTools) {
  simulation_.start_race({&owner_, &member_});
  simulation_.run_for(100ms);
  const size_t received_count = owner_.received.size();
  for (const std::string& request : {make_kick_request(owner_), std::string("end_race {}"),
                                     std::string("set_room {settings {locked: true}}")}) {
    EXPECT_EQ(member_.request_error_code(request), pb::ERROR_NOT_OWNER);
    EXPECT_EQ(outsider_.request_error_code(request), pb::ERROR_NOT_IN_ROOM);
  }
  EXPECT_EQ(member_.request_error_code("host {token: 'guess' ban: 'maple'}"), pb::ERROR_NOT_HOST);
  simulation_.run_for(100ms);
  EXPECT_EQ(owner_.received.size(), received_count);
  EXPECT_EQ(owner_.request_error_code(make_kick_request(outsider_)), pb::ERROR_NO_SUCH_PLAYER);
  EXPECT_EQ(owner_.request_error_code("set_room {settings {series: 3}}"), pb::ERROR_RACE_RUNNING);
  EXPECT_EQ(owner_.request_error_code("set_room {settings {series: 16}}"),
            pb::ERROR_INVALID_ARGUMENT);
}

TEST_F(PartyRooms, ALockedRoomRejectsNewPlayersButAllowsMembersToReconnect) {
  owner_.request_error_code("set_room {settings {locked: true}}");
  EXPECT_EQ(outsider_.request_error_code(make_join_request()), pb::ERROR_ROOM_LOCKED);
  member_.disconnect();
  SimulatedClient& reconnected = simulation_.sign_in_player("comet");
  simulation_.run_for(1ms);
  EXPECT_NE(reconnected.session->get_room(), nullptr);
}

TEST_F(PartyRooms, TheKickedAreToldAndStayOutEvenAfterARestart) {
  simulation_.start_race({&owner_, &member_});
  EXPECT_EQ(owner_.request_error_code(make_kick_request(member_)), pb::ERROR_RACE_RUNNING)
      << "That would win the race.";
  owner_.request_error_code("end_race {}");
  const std::string join = make_join_request();
  owner_.request_error_code(make_kick_request(member_));
  EXPECT_THAT(member_.session->take_eviction_reason(),
              testing::Optional(testing::HasSubstr("removed you")));
  EXPECT_EQ(member_.request_error_code(join), pb::ERROR_KICKED);
  simulation_.restart_server(Simulation::ShutdownKind::Stopped, 1s);
  EXPECT_EQ(simulation_.sign_in_player("comet").request_error_code("open_room {name: 'room'}"),
            pb::ERROR_KICKED);
}

TEST_F(PartyRooms, ChatReachesTheRoomAndNewcomersWithAFloodLimitAndASwitch) {
  EXPECT_EQ(member_.request_error_code(R"(say {text: '\033[2J'})"), pb::ERROR_INVALID_ARGUMENT);
  EXPECT_EQ(member_.request_error_code("say {text: '" + std::string(201, 'x') + "'}"),
            pb::ERROR_INVALID_ARGUMENT);
  for (int count = 1; count <= 5; ++count)
    member_.request_error_code(std::format("say {{text: ' {} '}}", count));
  EXPECT_EQ(member_.request_error_code("say {text: '6'}"), pb::ERROR_TOO_FAST);
  outsider_.request_error_code(make_join_request());
  EXPECT_THAT(get_chat_texts(outsider_), ElementsAre("1", "2", "3", "4", "5"));

  owner_.request_error_code("say {text: 'hush'}");
  outsider_.session->get_chat().set_muted(member_.session->get_player_id(), true);
  EXPECT_THAT(get_chat_texts(outsider_), ElementsAre("hush"));
  owner_.request_error_code("set_room {settings {chat_off: true}}");
  EXPECT_EQ(outsider_.request_error_code("say {text: 'hello'}"), pb::ERROR_CHAT_OFF);

  owner_.drop_network_for(6s);
  simulation_.run_for(10s);
  EXPECT_EQ(get_chat_texts(owner_).size(), 6)
      << "Chat history resent on reconnection must not be duplicated.";
}

TEST_F(PartyRooms, AnOwnerCanHostWithoutPlayingAndEndARace) {
  owner_.request_error_code("set_spectator {spectator: true}");
  EXPECT_EQ(owner_.request_error_code("set_ready {ready: true}"), pb::ERROR_SPECTATING);
  EXPECT_EQ(owner_.request_error_code("start_race {}"), pb::ERROR_NOBODY_READY);
  EXPECT_EQ(owner_.request_error_code("end_race {}"), pb::ERROR_NO_RACE);
  member_.request_error_code("set_ready {ready: true}");
  owner_.request_error_code("start_race {}");
  EXPECT_EQ(owner_.session->get_race()->get_racers().size(), 1);
  owner_.request_error_code("end_race {}");
  EXPECT_TRUE(simulation_.run_until_saved(member_).results.called_off());
}

TEST_F(PartyRooms, OwnershipPassesToAPersonBeforeABot) {
  simulation_.sign_in_player("robot", true).request_error_code(make_join_request());
  outsider_.request_error_code(make_join_request());
  member_.leave_room();
  owner_.leave_room();
  simulation_.run_for(100ms);
  EXPECT_TRUE(outsider_.session->is_owner());
}

TEST_F(PartyRooms, ALatecomerWatchesLiveAndRacesNext) {
  simulation_.start_race({&owner_, &member_});
  outsider_.request_error_code(make_join_request());
  owner_.start_bot();
  simulation_.run_for(3s);
  EXPECT_GT(outsider_.session->get_race()->get_lanes()[0].moves, 5);
  simulation_.run_until_saved(outsider_);
  simulation_.start_race({&outsider_, &member_, &owner_});
  EXPECT_EQ(outsider_.session->get_race()->get_own_seat(), 2);
}

TEST_F(PartyRooms, HiddenBoardsAreInNoMessageToAnyoneElseUntilTheEnd) {
  owner_.request_error_code("set_options {options {goal: 128 hide_boards: true}}");
  simulation_.start_race({&owner_, &member_});
  owner_.start_bot();
  simulation_.run_for(5s);
  outsider_.request_error_code(make_join_request());
  simulation_.run_for(5s);
  for (const SimulatedClient* other : {&member_, &outsider_}) {
    EXPECT_GT(other->session->get_race()->get_lanes()[0].score, 0);
    for (const auto& [message, received_at] : other->received) {
      const pb::Lane& lane = message.has_race() ? message.race().lanes(0) : message.lane();
      EXPECT_TRUE(lane.seat() != 0 || (lane.board().empty() && lane.last_move() == 0));
    }
  }
  EXPECT_FALSE(owner_.get_own_lane().hidden || member_.get_own_lane().hidden);
  EXPECT_EQ(simulation_.run_until_saved(outsider_).results.standings(0).board().size(), 16);
}

TEST_F(PartyRooms, ASeriesGivesPointsByPlaceAndStartsOverOnceComplete) {
  owner_.request_error_code("set_room {settings {series: 2}}");
  outsider_.request_error_code(make_join_request());
  const auto run_race_won_by = [&](SimulatedClient& winner) {
    simulation_.start_race({&owner_, &member_, &outsider_});
    for (SimulatedClient* client : {&owner_, &member_, &outsider_}) {
      for (const Direction direction : kDirections)
        client->session->submit_move(direction, simulation_.get_time());
    }
    winner.start_bot();
    simulation_.run_until([&] { return winner.get_own_lane().status == pb::LANE_STATUS_FINISHED; });
    winner.bot.reset();
    simulation_.run_until_saved(owner_);
    std::vector<std::string> tally;
    for (const auto& score : owner_.session->get_room()->series().scores())
      tally.push_back(std::format("{} {}", score.player().name(), score.points()));
    return tally;
  };
  EXPECT_THAT(run_race_won_by(outsider_), ElementsAre("otter 3", "maple 2", "comet 1"));
  simulation_.start_race({&owner_, &member_, &outsider_});
  owner_.request_error_code("end_race {}");
  EXPECT_THAT(run_race_won_by(member_), ElementsAre("comet 4", "maple 4", "otter 4"));
  EXPECT_THAT(run_race_won_by(owner_), ElementsAre("maple 3", "comet 2", "otter 1"));
}

TEST_F(PartyRooms, ResultsChartEachScoreFromGoToTheEnd) {
  simulation_.start_race({&owner_, &member_});
  owner_.start_bot();
  const pb::Results& results = simulation_.run_until_saved(member_).results;
  const auto& line = results.standings(0).scores();
  EXPECT_TRUE(std::ranges::is_sorted(line));
  EXPECT_LE(line[0], 4);
  EXPECT_EQ(*line.rbegin(), results.standings(0).score());
  EXPECT_EQ(line.size() - 1, (results.duration_ms() - 1) / results.step_ms() + 1);
}

TEST(FullRoom, SeatsSixtyFourBehindOneAddressAndQueuesTheRestAsSpectators) {
  Simulation simulation;
  std::vector<SimulatedClient*> clients;
  for (size_t count = 0; count < limits::kMaxRoomMembers; ++count) {
    // The longest names and the largest boards, for the largest messages.
    std::string name = std::to_string(100 + count);
    for (size_t length = 3; length < limits::kMaxPlayerNameLength; ++length) name += "🐼";
    clients.push_back(&simulation.enter_room(name, "room", {.size = 8}));
  }
  EXPECT_EQ(simulation.sign_in_player("late").request_error_code("open_room {name: 'room'}"),
            pb::ERROR_ROOM_FULL);
  EXPECT_EQ(clients[64]->request_error_code("set_ready {ready: true}"), pb::ERROR_SPECTATING);

  simulation.start_race({clients.begin(), clients.begin() + 64});
  for (const Direction direction : kDirections)
    clients[63]->session->submit_move(direction, simulation.get_time());
  clients[1]->leave_room();
  simulation.run_for(50ms);
  EXPECT_GT(clients.back()->session->get_race()->get_lanes()[63].moves, 0);
  EXPECT_TRUE(clients[64]->session->has_seat() && !clients[65]->session->has_seat());
  clients[0]->request_error_code("end_race {}");
  EXPECT_EQ(simulation.run_until_saved(*clients.back()).results.standings_size(), 64);
}

}  // namespace
}  // namespace race2048
