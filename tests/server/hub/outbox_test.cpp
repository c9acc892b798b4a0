// What an answer carries, and how much work one turn of the event loop does.
#include <gmock/gmock.h>

#include <format>

#include "shared/wire/convert.h"
#include "tests/support/simulation.h"

namespace race2048 {
namespace {

using namespace std::chrono_literals;

TEST(Outbox, TheAnswerToTheMoveThatSticksTheBoardCarriesItBeforeAnImmediateRestart) {
  Simulation simulation;
  SimulatedClient& mover = simulation.enter_room(
      "maple", "room", {.mode = ModeKind::Timed, .size = 3, .no_limits = true});
  simulation.start_race({&mover});
  for (uint32_t sequence = 1; sequence < 1000 && mover.get_own_lane().attempt == 0; ++sequence) {
    simulation.run_for(20ms);
    mover.received.clear();
    const Direction direction = *std::ranges::find_if(kDirections, [&](Direction candidate) {
      return slide_board(mover.get_own_lane().board, candidate).moved;
    });
    mover.session->submit_move(direction, simulation.get_time());
    simulation.run_for(0ms);
  }
  ASSERT_EQ(mover.received.size(), 2);
  const pb::MoveAnswer& answer = mover.received[0].message.answer();
  EXPECT_EQ(answer.outcome(), pb::MOVE_OUTCOME_PLAYED);
  EXPECT_EQ(answer.lane().status(), pb::LANE_STATUS_STUCK);
  EXPECT_EQ(answer.lane().attempt(), 0);
  EXPECT_FALSE(answer.lane().board().contains('\0'));
  EXPECT_EQ(mover.received[1].message.lane().attempt(), 1);
}

TEST(Outbox, ABroadcastIsWrittenOverSeveralTurnsWithoutDelay) {
  Simulation simulation;
  std::vector<SimulatedClient*> members;
  members.reserve(limits::kMaxRoomPlayers);
  for (size_t index = 0; index < limits::kMaxRoomPlayers; ++index)
    members.push_back(&simulation.enter_room(std::format("member {}", index)));
  simulation.run_for(100ms);
  const auto count_writes = [&] {
    size_t write_count = 0;
    for (const SimulatedClient* member : members) write_count += member->write_count;
    return write_count;
  };
  size_t previous_count = count_writes();
  size_t max_writes_per_turn = 0;
  simulation.after_each_step = [&](const server::Hub&) {
    const size_t write_count = count_writes();
    max_writes_per_turn =
        std::max(max_writes_per_turn, write_count - std::exchange(previous_count, write_count));
  };
  members.front()->request_error_code("say {text: 'hello'}");
  EXPECT_LE(max_writes_per_turn, members.size() / 2);
  for (const SimulatedClient* member : members)
    EXPECT_EQ(member->get_received_messages(pb::ServerMessage::kChat).size(), 1);
}

TEST(Outbox, EachRacerGetsAHiddenRaceWithOnlyItsOwnBoardBeforeLaterMessages) {
  Simulation simulation;
  std::vector<SimulatedClient*> racers;
  racers.reserve(12);
  for (size_t index = 0; index < 12; ++index) {
    racers.push_back(
        &simulation.enter_room(std::format("racer {}", index), "room", {.hide_boards = true}));
  }
  racers.back()->request_error_code("set_spectator {spectator: true}");
  for (SimulatedClient* racer : std::span(racers).subspan(1, racers.size() - 2))
    racer->request_error_code("set_ready {ready: true}");
  racers.front()->request_error_code("start_race {}");
  EXPECT_TRUE(racers.front()->session->is_racing());
  simulation.run_for(0ms);

  for (size_t index = 0; index < racers.size(); ++index) {
    const auto messages = racers[index]->get_received_messages(pb::ServerMessage::kRace);
    ASSERT_EQ(messages.size(), 1);
    ASSERT_EQ(messages[0].race().lanes_size(), racers.size() - 1);
    for (const pb::Lane& lane : messages[0].race().lanes())
      EXPECT_EQ(!lane.board().empty(), lane.seat() == index) << index << " " << lane.seat();
  }
  const auto& received = racers.front()->received;
  const auto race = std::ranges::find_if(
      received, [](const ReceivedMessage& entry) { return entry.message.has_race(); });
  EXPECT_TRUE(std::any_of(race, received.end(), [](const ReceivedMessage& entry) {
    return entry.message.has_response();
  }));
}

TEST(Outbox, PipelinedRequestsAreAnsweredOnePerTurn) {
  Simulation simulation;
  SimulatedClient& client = simulation.connect_with_handshake();
  client.write_count = 0;
  // As if one read had delivered them all.
  pb::ClientMessage message;
  message.mutable_request()->mutable_list_rooms();
  client.connection->unread.assign(9, message);
  client.send_message(message);
  simulation.run_for(0ms);
  EXPECT_EQ(client.get_received_messages(pb::ServerMessage::kResponse).size(), 10);
  EXPECT_EQ(client.write_count, 10);
}

}  // namespace
}  // namespace race2048
