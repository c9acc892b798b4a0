// A stalled process and a suspended machine are interruptions, like a restart.
#include <gmock/gmock.h>

#include "tests/support/simulation.h"
#include "tests/support/stored_race.h"

namespace race2048 {
namespace {

using namespace std::chrono_literals;
using FreezeKind = Simulation::FreezeKind;

class Interruption : public testing::TestWithParam<FreezeKind> {
 protected:
  void start_duel(const RaceOptions& options) {
    leader_ = &simulation_.enter_room("maple", "room", options);
    rival_ = &simulation_.enter_room("comet");
    leader_->auto_reconnect = rival_->auto_reconnect = true;
    simulation_.start_race({leader_, rival_});
  }

  const server::Race* find_race() {
    return simulation_.get_hub().get_rooms().get_all_rooms().begin()->second.room.get_race();
  }

  Millis get_race_time(const SimulatedClient& client) const {
    return client.session->get_race()->get_race_time(simulation_.get_time());
  }

  void run_until_play_resumes(const SimulatedClient& client) {
    ASSERT_TRUE(simulation_.run_until([&] {
      const client::RaceView& race = *client.session->get_race();
      return race.is_interrupted() && race.can_move(simulation_.get_time());
    }));
  }

  Simulation simulation_{{.max_delay = 20ms}};
  SimulatedClient* leader_ = nullptr;
  SimulatedClient* rival_ = nullptr;
};

TEST_P(Interruption, NobodyInABattleIsOutForIdlingAndNoRatingMoves) {
  start_duel({.mode = ModeKind::Battle});
  leader_->start_bot({.depth = 2, .moves_per_second = 6});
  rival_->start_bot({.depth = 1, .moves_per_second = 0.5});
  simulation_.run_for(8s);
  simulation_.freeze_server(GetParam(), 11s);
  run_until_play_resumes(*leader_);
  ASSERT_NE(find_race(), nullptr);
  EXPECT_EQ(find_race()->get_state().count_active_lanes(), 2);

  const client::RaceOutcome& outcome = simulation_.run_until_saved(*leader_);
  EXPECT_TRUE(outcome.results.interrupted());
  EXPECT_EQ(server::query_integer(simulation_.get_database(), "SELECT count(rating) FROM results"),
            0);
}

TEST_P(Interruption, TheTimeIsOffTheClockAndEveryoneIsTold) {
  start_duel({.mode = ModeKind::Timed, .minutes = 1});
  SimulatedClient& spectator = simulation_.enter_room("otter");
  spectator.auto_reconnect = true;
  simulation_.run_for(20s);
  simulation_.freeze_server(GetParam(), 1h);
  run_until_play_resumes(*leader_);
  for (const SimulatedClient* client : {leader_, rival_, &spectator}) {
    const client::RaceView& race = *client->session->get_race();
    EXPECT_TRUE(race.is_interrupted());
    EXPECT_THAT(race.get_start_time(), testing::AllOf(testing::Ge(19s), testing::Le(21s)));
  }
  EXPECT_EQ(simulation_.run_until_saved(*leader_).results.duration_ms(), 60000);
}

TEST_P(Interruption, AShortOneIsDetectedWhileTheStoreHasNotAnswered) {
  start_duel({.mode = ModeKind::Timed, .minutes = 1});
  simulation_.store_stalls = true;
  simulation_.run_for(10s);
  simulation_.freeze_server(GetParam(), 3s);
  simulation_.run_for(500ms);
  EXPECT_TRUE(leader_->session->get_race()->is_interrupted());
}

TEST_P(Interruption, MovesSentDuringAShortOneArePlayedOnceOnTheSameConnection) {
  start_duel({.mode = ModeKind::Timed, .size = 8});
  simulation_.run_for(1s);
  const auto connection = leader_->connection;
  const Instant start = simulation_.get_time();
  for (int index = 0; index < 8; ++index) {
    simulation_.schedule_task(start + index * 200ms, [this, index] {
      leader_->session->submit_move(kDirections[index % 4], simulation_.get_time());
    });
  }
  simulation_.freeze_server(GetParam(), 3s);
  run_until_play_resumes(*leader_);
  simulation_.run_for(1s);
  EXPECT_EQ(leader_->connection, connection);
  const Lane& lane = find_race()->get_state().lanes[0];
  EXPECT_EQ(find_race()->get_sequences()[0], 8);
  EXPECT_EQ(leader_->get_own_lane().moves, lane.move_count);
  EXPECT_EQ(leader_->get_own_lane().board, lane.game.board);
  EXPECT_FALSE(leader_->session->get_race()->is_awaiting_answer());
}

TEST_P(Interruption, PlayWaitsForARacerWhoseNetworkComesBackLater) {
  start_duel({.mode = ModeKind::Timed});
  simulation_.run_for(1s);
  rival_->drop_network_for(40s);
  simulation_.freeze_server(GetParam(), 30s);
  simulation_.run_for(9s);
  EXPECT_FALSE(leader_->session->get_race()->can_move(simulation_.get_time()));
  simulation_.run_for(6s);
  for (const SimulatedClient* client : {leader_, rival_})
    EXPECT_TRUE(client->session->get_race()->can_move(simulation_.get_time()));
}

TEST_P(Interruption, NoConnectionOrSeatTimesOut) {
  start_duel({.mode = ModeKind::Timed});
  SimulatedClient& idle_client = simulation_.sign_in_player("otter");
  rival_->disconnect();
  simulation_.run_for(1s);
  simulation_.freeze_server(GetParam(), 2h);
  simulation_.run_for(30s);
  EXPECT_TRUE(idle_client.connected);
  ASSERT_NE(find_race(), nullptr);
  EXPECT_EQ(find_race()->get_state().count_active_lanes(), 2);
}

TEST_P(Interruption, TheDailyAttemptKeepsItsTime) {
  SimulatedClient& player = simulation_.sign_in_player("maple");
  player.auto_reconnect = true;
  player.send_request([&](const auto& callback) { player.session->play_daily(callback); });
  player.start_bot({.depth = 1, .moves_per_second = 1});
  simulation_.run_for(10s);
  simulation_.freeze_server(GetParam(), 5min);
  run_until_play_resumes(player);
  EXPECT_LT(get_race_time(player), 10s);
}

TEST_P(Interruption, ASecondIsNotOne) {
  start_duel({.mode = ModeKind::Timed});
  simulation_.run_for(1s);
  simulation_.freeze_server(GetParam(), 1s);
  simulation_.run_for(1s);
  EXPECT_FALSE(find_race()->get_state().interrupted);
}

INSTANTIATE_TEST_SUITE_P(By, Interruption, testing::Values(FreezeKind::Stall, FreezeKind::Suspend),
                         [](const auto& kind) {
                           return kind.param == FreezeKind::Stall ? "Stall" : "Suspend";
                         });

}  // namespace
}  // namespace race2048
