#include <gmock/gmock.h>

#include "tests/support/simulation.h"

namespace race2048 {
namespace {

using namespace std::chrono_literals;

class Moves : public testing::Test {
 protected:
  void set_up_race(bool no_limits = false) {
    const RaceOptions options{.mode = ModeKind::Timed, .size = 8, .no_limits = no_limits};
    mover_ = &simulation_.enter_room("maple", "room", options);
    rival_ = &simulation_.enter_room("comet");
    simulation_.start_race({mover_, rival_});
    for (SimulatedClient* client : {mover_, rival_}) {
      client->received.clear();
      client->write_count = 0;
      client->sends_pings = false;
    }
  }

  static void send_cycling_moves(SimulatedClient& client, uint32_t first, uint32_t count) {
    for (uint32_t sequence = first; sequence < first + count; ++sequence) {
      client.send_move(sequence, kDirections[sequence % 4]);
    }
  }

  size_t get_answer_count() const {
    return mover_->get_received_messages(pb::ServerMessage::kAnswer).size();
  }

  Simulation simulation_;
  SimulatedClient* mover_ = nullptr;
  SimulatedClient* rival_ = nullptr;
};

TEST_F(Moves, AreAnsweredAtOnceAndReachRivalsWithinFiftyMillisecondsNewestOnly) {
  set_up_race();
  simulation_.run_for(1ms);
  rival_->write_count = 0;
  const Instant sent = simulation_.get_time();
  send_cycling_moves(*mover_, 1, 5);
  simulation_.run_for(limits::kMaxLaneUpdateDelay);
  EXPECT_EQ(get_answer_count(), 5);
  EXPECT_EQ(mover_->received.back().received_at, sent);

  EXPECT_EQ(rival_->write_count, 1);
  const auto lanes = rival_->get_received_messages(pb::ServerMessage::kLane);
  ASSERT_EQ(lanes.size(), 1);
  EXPECT_EQ(lanes[0].lane().board(), mover_->received.back().message.answer().lane().board());
}

TEST_F(Moves, OfRivalsAreBatchedWithTheNextAnswer) {
  set_up_race();
  send_cycling_moves(*mover_, 1, 2);
  simulation_.run_for(10ms);
  rival_->write_count = 0;
  send_cycling_moves(*rival_, 1, 1);
  simulation_.run_for(1ms);
  EXPECT_EQ(rival_->get_received_messages(pb::ServerMessage::kLane).size(), 1);
  simulation_.run_for(100ms);
  EXPECT_EQ(rival_->write_count, 1);
}

TEST_F(Moves, AboveTheLimitAreSlowedToItAndNoneIsLost) {
  set_up_race();
  send_cycling_moves(*mover_, 1, 100);
  simulation_.run_for(1s);
  EXPECT_EQ(get_answer_count(), 20 + 10);
  send_cycling_moves(*rival_, 1, 1);
  simulation_.run_for(0s);
  EXPECT_EQ(rival_->get_received_messages(pb::ServerMessage::kAnswer).size(), 1);

  simulation_.run_for(7s);
  uint32_t expected = 0;
  for (const pb::ServerMessage& message :
       mover_->get_received_messages(pb::ServerMessage::kAnswer)) {
    EXPECT_EQ(message.answer().sequence(), ++expected);
    EXPECT_TRUE(message.answer().has_lane());
  }
  EXPECT_EQ(expected, 100);
}

TEST_F(Moves, HaveAHigherLimitInARoomWithNoLimits) {
  set_up_race(true);
  send_cycling_moves(*mover_, 1, 400);
  simulation_.run_for(1s);
  EXPECT_EQ(get_answer_count(), 120 + 60);
}

TEST_F(Moves, GetNoFreshBurstFromSigningInAgain) {
  set_up_race();
  send_cycling_moves(*mover_, 1, 20);
  simulation_.run_for(1ms);
  mover_ = &simulation_.sign_in_player("maple");
  simulation_.run_for(1ms);
  send_cycling_moves(*mover_, 21, 20);
  simulation_.run_for(150ms);
  EXPECT_EQ(get_answer_count(), 1);
}

TEST_F(Moves, ThatAreSentAgainAreAcknowledgedAndPlayedOnce) {
  set_up_race();
  send_cycling_moves(*mover_, 1, 3);
  simulation_.run_for(100ms);
  const uint32_t played = rival_->session->get_race()->get_lanes()[0].moves;
  send_cycling_moves(*mover_, 1, 3);
  simulation_.run_for(100ms);
  EXPECT_EQ(get_answer_count(), 6);
  EXPECT_EQ(mover_->received.back().message.answer().outcome(), pb::MOVE_OUTCOME_REPEATED);
  EXPECT_EQ(rival_->session->get_race()->get_lanes()[0].moves, played);
}

}  // namespace
}  // namespace race2048
