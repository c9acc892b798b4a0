// A series through a break: its memberships, the two-thirds rule, and a held start.
#include <gmock/gmock.h>

#include "tests/support/simulation.h"

namespace race2048 {
namespace {

using namespace std::chrono_literals;

// Six people and a server bot, at the end of the first race of three.
class SeriesStart : public testing::Test {
 protected:
  SeriesStart() {
    for (const char* name : {"maple", "comet", "otter", "birch", "heron", "aspen"}) {
      clients_.push_back(
          &simulation_.enter_room(name, "room", {.mode = ModeKind::Timed, .minutes = 1}));
      clients_.back()->auto_reconnect = true;
    }
    get_owner().request_error_code("set_room {settings {series: 3}}");
    get_owner().request_error_code("add_bot {}");
    simulation_.start_race(clients_);
    finish_race();
  }

  SimulatedClient& get_owner() { return *clients_.front(); }
  const client::Session& get_session() { return *get_owner().session; }

  void finish_race() {
    simulation_.run_for(get_session().get_race()->get_start_instant() + 1s -
                        simulation_.get_time());
    for (SimulatedClient* client : clients_) {
      for (const Direction direction : kDirections)
        client->session->submit_move(direction, simulation_.get_time());
    }
    simulation_.run_until_saved(get_owner());
  }

  void set_first_ready(size_t client_count) {
    for (SimulatedClient* client : std::span(clients_).first(client_count))
      client->session->set_ready(true, {});
    simulation_.run_for(100ms);
  }

  void disconnect_last(size_t client_count, Clock::duration duration) {
    for (SimulatedClient* client : std::span(clients_).last(client_count))
      client->drop_network_for(duration);
  }

  bool is_racing_after(Clock::duration duration) {
    simulation_.run_for(duration);
    return get_session().is_racing();
  }

  Simulation simulation_;
  std::vector<SimulatedClient*> clients_;
};

TEST_F(SeriesStart, TheRoomAndItsPointsOutlastEveryoneBeingAwayForHours) {
  const pb::Room before = *get_session().get_room();
  ASSERT_GT(before.series().scores(0).points(), 0);
  disconnect_last(6, 2h);
  simulation_.run_for(2h + 5s);
  ASSERT_TRUE(get_session().is_online() && get_session().get_room() != nullptr);
  EXPECT_EQ(get_session().get_room()->DebugString(), before.DebugString());
}

TEST_F(SeriesStart, AMembershipPastItsTimeoutEndsWithTheSeries) {
  clients_.back()->disconnect();
  simulation_.run_for(limits::kMembershipTimeout + 2min);
  for (int race = 2; race <= 3; ++race) {
    EXPECT_EQ(get_session().get_room()->members_size(), 7);
    set_first_ready(5);
    ASSERT_TRUE(is_racing_after(limits::kMinResultsTime));
    finish_race();
  }
  EXPECT_EQ(get_session().get_room()->members_size(), 6);
  EXPECT_EQ(get_session().get_room()->series().scores_size(), 7);
}

TEST_F(SeriesStart, WithEveryoneReadyTheResultsGetTheirMinimumTime) {
  set_first_ready(6);
  EXPECT_FALSE(is_racing_after(limits::kMinResultsTime - 500ms));
  EXPECT_TRUE(is_racing_after(500ms));
}

TEST_F(SeriesStart, FewerThanTwoThirdsDoNotRaceThroughABreakEvenAfterARestart) {
  disconnect_last(3, 10min);
  simulation_.run_for(2min);
  set_first_ready(3);
  EXPECT_FALSE(is_racing_after(1min));
  EXPECT_EQ(get_session().get_next_race_time(), kNever);

  simulation_.restart_server(Simulation::ShutdownKind::Stopped, 1s);
  simulation_.run_for(2s);
  set_first_ready(3);
  EXPECT_FALSE(is_racing_after(1min));
  EXPECT_EQ(get_owner().request_error_code("start_race {}"), pb::ERROR_UNSPECIFIED);
}

TEST_F(SeriesStart, TwoThirdsStartAtOnceIfTheOthersAreInactive) {
  disconnect_last(2, 10min);
  simulation_.run_for(2min);
  set_first_ready(4);
  EXPECT_TRUE(get_session().is_racing());
}

TEST_F(SeriesStart, TwoThirdsStartAfterACountdownThatEveryoneSees) {
  set_first_ready(3);
  EXPECT_EQ(get_session().get_next_race_time(), kNever);
  const Instant start = simulation_.get_time() + limits::kSeriesStartCountdown;
  set_first_ready(4);
  simulation_.run_for(5s);
  // Neither a new member nor a replaced connection restarts it, or is sent a stale value.
  const SimulatedClient& newcomer = simulation_.enter_room("cedar");
  simulation_.run_for(5s);
  clients_.back()->auto_reconnect = false;
  const SimulatedClient& reconnected = simulation_.sign_in_player("aspen");
  simulation_.run_for(100ms);
  for (const SimulatedClient* client : {&std::as_const(*clients_[4]), &newcomer, &reconnected})
    EXPECT_LE(std::chrono::abs(client->session->get_next_race_time() - start), 100ms);

  EXPECT_FALSE(is_racing_after(start - simulation_.get_time() - 100ms));
  ASSERT_TRUE(is_racing_after(200ms));
  EXPECT_EQ(get_session().get_race()->get_racers().size(), 5);
  EXPECT_EQ(get_session().get_next_race_time(), kNever);
}

TEST_F(SeriesStart, TheCountdownStopsWhenTheQuorumIsLost) {
  set_first_ready(4);
  simulation_.run_for(15s);
  clients_[3]->session->set_ready(false, {});
  EXPECT_FALSE(is_racing_after(10s));
  EXPECT_EQ(get_session().get_next_race_time(), kNever);
  set_first_ready(4);
  EXPECT_FALSE(is_racing_after(limits::kSeriesStartCountdown - 1s));
  EXPECT_TRUE(is_racing_after(1s));
}

TEST_F(SeriesStart, ThoseWhoLeftOrWatchAreNotCountedAndNewcomersAreNoSubstitute) {
  simulation_.enter_room("cedar").session->set_ready(true, {});
  clients_[5]->leave_room();
  clients_[4]->leave_room();
  set_first_ready(2);
  EXPECT_EQ(get_session().get_next_race_time(), kNever) << "2 of 4 are ready.";
  clients_[3]->session->set_spectator(true, {});
  EXPECT_TRUE(is_racing_after(limits::kSeriesStartCountdown + 1s)) << "2 of 3 are ready.";
}

TEST_F(SeriesStart, AVoidRaceDoesNotShrinkTheQuorum) {
  disconnect_last(4, 10min);
  simulation_.run_for(2min);
  set_first_ready(2);
  get_owner().request_error_code("start_race {}");
  get_owner().request_error_code("end_race {}");
  set_first_ready(2);
  EXPECT_FALSE(is_racing_after(1min));
}

TEST_F(SeriesStart, ABotProgramAsActingOwnerDoesNotRaceThroughABreak) {
  SimulatedClient& program = simulation_.sign_in_player("robot", true);
  program.request_error_code("open_room {name: 'room'}");
  program.bot = std::make_unique<client::BotPlayer>(*program.session, kEasy, 1);
  disconnect_last(6, 10min);
  simulation_.run_for(5min);
  EXPECT_TRUE(program.session->can_start_race());
  EXPECT_EQ(program.session->get_race(), nullptr);
}

TEST_F(SeriesStart, AnOwnerWhoWatchesCanHoldTheStart) {
  get_owner().request_error_code("set_spectator {spectator: true}");
  get_owner().request_error_code(
      "set_room {settings {manual_start: true} update_mask {paths: 'manual_start'}}");
  set_first_ready(6);
  EXPECT_FALSE(is_racing_after(1min));
  EXPECT_EQ(get_session().get_next_race_time(), kNever);
  get_owner().request_error_code("start_race {}");
  EXPECT_EQ(get_session().get_race()->get_racers().size(), 6);
  EXPECT_EQ(get_session().get_room()->series().played(), 1);
}

TEST_F(SeriesStart, EveryoneIsToldWhenThePointsAreDiscarded) {
  const auto count_notices = [&] {
    return std::ranges::count(clients_[1]->session->get_chat().get_visible_lines(),
                              client::ChatLog::Line::Kind::SeriesReset,
                              &client::ChatLog::Line::kind);
  };
  get_owner().request_error_code("set_room {settings {series: 5}}");
  simulation_.run_for(100ms);
  EXPECT_EQ(count_notices(), 0);
  // The two changes reach the guest as one Room.
  get_owner().request_error_code("set_room {settings {series: 0}}");
  get_owner().request_error_code("set_room {settings {series: 5}}");
  simulation_.run_for(100ms);
  EXPECT_EQ(count_notices(), 1);
}

}  // namespace
}  // namespace race2048
