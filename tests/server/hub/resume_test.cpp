// Races resume after lost connections and server restarts.
#include <gmock/gmock.h>

#include "tests/support/simulation.h"
#include "tests/support/stored_race.h"

namespace race2048 {
namespace {

using namespace std::chrono_literals;
using client::InputResult;
using ShutdownKind = Simulation::ShutdownKind;

class Resume : public testing::Test {
 protected:
  void set_up_race(const RaceOptions& options = {.mode = ModeKind::Timed, .size = 8}) {
    maple_ = &simulation_.enter_room("maple", "room", options);
    comet_ = &simulation_.enter_room("comet");
    maple_->auto_reconnect = comet_->auto_reconnect = true;
    simulation_.start_race({maple_, comet_});
    simulation_.run_for(100ms);
  }

  // Both clients press the same keys, so their boards match unless a move is lost or duplicated.
  void press_keys_on_both(int key_count, Clock::duration interval = 100ms) {
    for (int count = 0; count < key_count; ++count, ++key_index_) {
      for (SimulatedClient* client : {maple_, comet_})
        client->session->submit_move(kDirections[key_index_ % 4], simulation_.get_time());
      simulation_.run_for(interval);
    }
  }

  bool is_maple_away_for_rival() const {
    return comet_->session->find_member(maple_->session->get_player_id())->away();
  }

  Simulation simulation_{{.max_delay = 20ms}};
  SimulatedClient* maple_ = nullptr;
  SimulatedClient* comet_ = nullptr;
  int key_index_ = 0;
};

TEST_F(Resume, ALostConnectionIsDetectedWithinFiveSecondsAndPendingMovesApplyOnce) {
  set_up_race();
  press_keys_on_both(10);
  maple_->drop_network_for(10s);
  press_keys_on_both(10);
  simulation_.run_for(4s);
  EXPECT_FALSE(maple_->session->is_online());
  EXPECT_TRUE(is_maple_away_for_rival());
  EXPECT_EQ(maple_->session->submit_move(Direction::Up, simulation_.get_time()),
            InputResult::Offline);
  EXPECT_EQ(maple_
                ->send_request(
                    [&](const auto& callback) { maple_->session->send_chat("hello", callback); })
                .error()
                .code(),
            pb::ERROR_OFFLINE);

  simulation_.run_for(7s);
  EXPECT_FALSE(is_maple_away_for_rival());
  press_keys_on_both(10);
  EXPECT_GT(maple_->get_own_lane().moves, 25);
  EXPECT_EQ(maple_->get_own_lane().board, comet_->get_own_lane().board);
  EXPECT_EQ(maple_->session->get_race_generation(), 1);
}

TEST_F(Resume, AMoveWhoseAnswerWasLostIsNotPlayedAgain) {
  set_up_race();
  const server::Race& race =
      *simulation_.get_hub().get_rooms().get_all_rooms().begin()->second.room.get_race();
  press_keys_on_both(3, 0s);
  simulation_.run_until([&] { return race.get_sequences()[0] > 0; });
  maple_->drop_network_for(1s);
  simulation_.run_for(10s);
  EXPECT_EQ(maple_->get_own_lane().board, comet_->get_own_lane().board);
}

TEST_F(Resume, AKilledClientThatIsReopenedElsewhereHasItsSeatAndBoard) {
  set_up_race();
  press_keys_on_both(10);
  maple_->disconnect();
  simulation_.run_for(59s);
  maple_ = &simulation_.connect_with_handshake("10.0.0.9");
  const pb::Response response = maple_->send_request([&](const auto& callback) {
    maple_->session->sign_in(Simulation::derive_identity("maple"), "maple", false, callback);
  });
  EXPECT_TRUE(response.signed_in().in_room());
  press_keys_on_both(10);
  EXPECT_EQ(maple_->get_own_lane().board, comet_->get_own_lane().board);
  EXPECT_TRUE(maple_->session->is_owner());
}

TEST_F(Resume, ASeatWaitsAMinuteAndThenItsPlayerHasLeft) {
  set_up_race();
  maple_->drop_network_for(70s);
  simulation_.run_for(63s);
  EXPECT_EQ(comet_->session->get_race()->get_lanes()[0].status, pb::LANE_STATUS_PLAYING);
  simulation_.run_for(9s);
  EXPECT_EQ(comet_->session->get_race()->get_lanes()[0].status, pb::LANE_STATUS_LEFT);
  EXPECT_TRUE(maple_->session->is_online() && maple_->session->is_owner());
  EXPECT_EQ(maple_->session->take_eviction_reason(), std::nullopt);
}

TEST_F(Resume, TheIdleRuleStillAppliesAndTheResultsWaitForWhoeverWasAway) {
  set_up_race({.mode = ModeKind::Battle});
  comet_->start_bot();
  maple_->drop_network_for(30s);
  const client::RaceOutcome& outcome = simulation_.run_until_saved(*maple_);
  EXPECT_EQ(outcome.own.value().time_ms(), 10000);
  EXPECT_EQ(outcome.own.value().rank(), 2);
}

TEST_F(Resume, LeavingWhileOfflineIsCarriedOutOnReturn) {
  set_up_race();
  maple_->drop_network_for(8s);
  simulation_.run_for(6s);
  maple_->leave_room();
  simulation_.run_for(5s);
  EXPECT_EQ(maple_->session->get_room(), nullptr);
  EXPECT_EQ(comet_->session->get_room()->members_size(), 1);
}

TEST_F(Resume, ASoloGameWaitsForDaysThroughALostLinkAndAKillWithEveryMove) {
  SimulatedClient& client = simulation_.sign_in_player("maple");
  client.send_request([&](const auto& callback) {
    client.session->play_solo(RaceOptions{.mode = ModeKind::Solo, .size = 8}, callback);
  });
  const auto press = [&] {
    for (const Direction direction : kDirections)
      ASSERT_EQ(client.session->submit_move(direction, simulation_.get_time()), InputResult::Sent);
  };
  client.session->submit_move(Direction::Up, simulation_.get_time());
  client.session->submit_move(Direction::Down, simulation_.get_time());
  simulation_.run_for(1s);
  const uint32_t before = client.get_own_lane().moves;
  client.drop_network_for(5h);
  client.session->submit_move(Direction::Up, simulation_.get_time());
  simulation_.run_for(5h + 2s);
  EXPECT_EQ(client.get_own_lane().moves, before + 1);

  simulation_.store_stalls = true;
  client.session->submit_move(Direction::Down, simulation_.get_time());
  press();
  simulation_.run_for(1s);
  const Board board = client.get_own_lane().board;
  simulation_.restart_server(ShutdownKind::Killed, 2s);
  simulation_.store_stalls = false;
  simulation_.run_for(2s);
  EXPECT_EQ(client.get_own_lane().board, board);
  EXPECT_TRUE(client.session->get_race()->can_move(simulation_.get_time()));
  EXPECT_EQ(client.session->get_race_generation(), 1);
}

TEST_F(Resume, AfterAStopTheRoomAndItsRaceComeBackWithACountdownAndTheDowntimeOffTheClock) {
  set_up_race();
  maple_->send_request([&](const auto& callback) {
    pb::RoomSettings settings;
    settings.set_is_private(true);
    maple_->session->set_room_settings(settings, callback);
  });
  press_keys_on_both(10);
  simulation_.run_for(20s);
  const pb::Room room = *maple_->session->get_room();
  const Millis clock = maple_->session->get_race()->get_race_time(simulation_.get_time());
  simulation_.restart_server(ShutdownKind::Stopped, 1h);
  simulation_.run_for(1s);

  const client::RaceView& race = *maple_->session->get_race();
  EXPECT_EQ(maple_->session->get_room()->DebugString(), room.DebugString());
  EXPECT_NEAR(race.get_start_time().count(), clock.count(), 25);
  EXPECT_EQ(maple_->session->submit_move(Direction::Up, simulation_.get_time()),
            InputResult::NotAllowed);
  simulation_.run_for(3s);
  press_keys_on_both(10);
  EXPECT_GT(maple_->get_own_lane().moves, 15);

  const client::RaceOutcome& outcome = simulation_.run_until_saved(*maple_);
  EXPECT_TRUE(outcome.results.interrupted() && outcome.seed_verified);
  EXPECT_EQ(read_stored_race(simulation_.get_database(), outcome.results.race_id())
                .state.lanes[0]
                .game.board,
            maple_->get_own_lane().board);
  EXPECT_EQ(simulation_.count_rows("results"), 2);
  EXPECT_EQ(simulation_.count_rows("bests"), 0);
}

TEST_F(Resume, AfterAKillTheRaceIsUnderASecondBehindAndTheClientsSendTheRest) {
  set_up_race();
  press_keys_on_both(30);
  press_keys_on_both(3, 50ms);
  simulation_.store_fails = true;  // Drops the last writes before the kill.
  press_keys_on_both(2, 50ms);
  const client::LaneView before = maple_->get_own_lane();
  comet_->disconnect();
  simulation_.restart_server(ShutdownKind::Killed, 2s);
  simulation_.store_fails = false;
  simulation_.run_for(1s);
  EXPECT_LT(maple_->get_own_lane().moves, before.moves);
  EXPECT_GT(maple_->get_own_lane().moves + 10, before.moves);
  simulation_.run_for(limits::kRacerReconnectTimeout);
  EXPECT_EQ(maple_->get_own_lane().board, before.board);
}

TEST_F(Resume, AfterAKillTheClockIsUnderASecondBehindEvenIfNobodyWasMoving) {
  set_up_race();
  simulation_.run_for(40s);
  simulation_.restart_server(ShutdownKind::Killed, 2s);
  simulation_.run_for(1s);
  EXPECT_NEAR(Seconds(maple_->session->get_race()->get_start_time()).count(), 40, 0.6);
}

TEST_F(Resume, MovesOnARestartedBoardWaitForTheRestartThatAKillHasUndone) {
  set_up_race({.mode = ModeKind::Timed, .size = 3});
  while (maple_->get_own_lane().status == pb::LANE_STATUS_PLAYING) press_keys_on_both(1);
  simulation_.store_fails = true;
  simulation_.run_for(3100ms);
  press_keys_on_both(4);
  const Board board = maple_->get_own_lane().board;
  simulation_.restart_server(ShutdownKind::Killed, 2s);
  simulation_.store_fails = false;
  simulation_.run_for(9s);
  EXPECT_EQ(maple_->get_own_lane().board, board);
}

TEST_F(Resume, ARaceWhoseEndWasNotSavedRunsAgainToTheSameEndAndIsStoredOnce) {
  set_up_race({.goal = 128});
  comet_->leave_room();
  maple_->start_bot();
  simulation_.run_until([&] { return maple_->get_own_lane().board.get_tile_sum() > 120; });
  simulation_.store_fails = true;
  simulation_.run_until([&] { return maple_->session->get_outcome() != nullptr; });
  const uint64_t score = maple_->get_own_lane().score;
  simulation_.restart_server(ShutdownKind::Killed, 1s);
  simulation_.store_fails = false;
  simulation_.run_for(2s);
  ASSERT_TRUE(maple_->session->is_racing());
  EXPECT_EQ(simulation_.run_until_saved(*maple_).own.value().score(), score);
  EXPECT_EQ(simulation_.count_rows("results"), 2);
}

TEST_F(Resume, AMultiplayerRaceStaysPausedWhileItsHostPlaysSolo) {
  set_up_race();
  press_keys_on_both(10);
  const Board board = maple_->get_own_lane().board;
  maple_->auto_reconnect = comet_->auto_reconnect = simulation_.resume_rooms_on_start = false;
  simulation_.restart_server(ShutdownKind::Killed, 1s);
  SimulatedClient& solo_client = simulation_.sign_in_player("maple");
  solo_client.send_request(
      [&](const auto& callback) { solo_client.session->play_daily(callback); });
  simulation_.run_for(2min);
  solo_client.disconnect();

  simulation_.resume_rooms_on_start = true;
  simulation_.restart_server(ShutdownKind::Stopped, 1s);
  maple_->auto_reconnect = true;
  maple_->on_connection_lost();
  simulation_.run_for(limits::kRacerReconnectTimeout + 1s);
  EXPECT_EQ(maple_->get_own_lane().board, board);
  EXPECT_TRUE(maple_->session->get_race()->can_move(simulation_.get_time()));
}

TEST_F(Resume, RoomsThatNobodyComesBackToAreGoneAfterTheMembershipTimeout) {
  set_up_race();
  maple_->auto_reconnect = comet_->auto_reconnect = false;
  simulation_.restart_server(ShutdownKind::Stopped, 1s);
  simulation_.run_for(61s);
  EXPECT_EQ(simulation_.count_rows("results"), 2);
  simulation_.run_for(limits::kMembershipTimeout);
  EXPECT_EQ(simulation_.count_rows("rooms"), 0);
  EXPECT_EQ(simulation_.count_rows("players WHERE mu IS NOT NULL"), 0);
  EXPECT_EQ(simulation_.get_hub().get_next_deadline(), kNever);
}

TEST_F(Resume, AWallClockThatJumpsByAnHourMovesNoTimer) {
  set_up_race({.mode = ModeKind::Timed, .minutes = 1});
  const Instant go = maple_->session->get_race()->get_start_instant();
  simulation_.wall_clock_offset = 1h;
  simulation_.run_until([&] { return !maple_->session->is_racing(); });
  EXPECT_NEAR(Seconds(simulation_.get_time() - go).count(), 60, 0.05);
}

}  // namespace
}  // namespace race2048
