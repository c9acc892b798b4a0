// What a result counts for after leaving, aborting, interruptions and changes of the clock.
#include <gmock/gmock.h>
#include <google/protobuf/text_format.h>

#include <format>

#include "tests/support/recount.h"
#include "tests/support/simulation.h"

namespace race2048 {
namespace {

using namespace std::chrono_literals;

class CountedResults : public testing::Test {
 protected:
  static constexpr const char* kDailyToday = "options {mode: MODE_DAILY} period: PERIOD_TODAY";

  CountedResults() {
    setenv("TZ", "UTC", 1);
    tzset();
  }

  void TearDown() override { check_derived_data(simulation_.get_database()); }

  static pb::Response send_text(SimulatedClient& client, const std::string& text) {
    pb::Request request;
    EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &request));
    return client.send_request(request);
  }

  static pb::Leaderboard get_leaderboard(SimulatedClient& client, const std::string& query) {
    return send_text(client, "get_leaderboard {" + query + "}").leaderboard();
  }

  pb::PlayerPage get_page(const std::string& name) {
    return send_text(simulation_.connect_with_handshake(), "get_player {name: '" + name + "'}")
        .player_page();
  }

  pb::Record get_saved_record(const SimulatedClient& client) {
    return simulation_.run_until_saved(owner_).records.at(client.session->get_player_id());
  }

  void set_options(const std::string& options) {
    EXPECT_FALSE(send_text(owner_, "set_options {options {" + options + "}}").has_error());
  }

  void play_for(SimulatedClient& client, Clock::duration duration) {
    client.start_bot();
    simulation_.run_for(duration);
    stop_bot(client);
  }

  void stop_bot(SimulatedClient& client) { stopped_bots_.push_back(std::move(client.bot)); }

  void run_until_status(const SimulatedClient& client, pb::LaneStatus status) {
    ASSERT_TRUE(simulation_.run_until([&] { return client.get_own_lane().status == status; }));
  }

  void restart_server() {
    owner_.auto_reconnect = guest_.auto_reconnect = true;
    simulation_.restart_server(Simulation::ShutdownKind::Stopped, 1s);
    simulation_.run_for(5s);
  }

  Simulation simulation_;
  SimulatedClient& owner_ = simulation_.enter_room("owner");
  SimulatedClient& guest_ = simulation_.enter_room("guest");
  std::vector<std::unique_ptr<client::BotPlayer>> stopped_bots_;
};

TEST_F(CountedResults, ARivalWhoLeavesBeforeTheirFirstMoveGivesNoRatingWinOrSeriesPoint) {
  send_text(owner_, "set_room {settings {series: 10}}");
  for (const char* mode : {"MODE_BATTLE", "MODE_SURVIVAL", "MODE_KNOCKOUT"}) {
    for (const Clock::duration delay : {1000ms, 3500ms}) {
      set_options(std::format("mode: {}", mode));
      send_text(guest_, "set_ready {ready: true}");
      send_text(owner_, "start_race {}");
      play_for(owner_, delay);
      guest_.leave_room();
      play_for(owner_, 4s);
      EXPECT_EQ(get_saved_record(owner_).not_rated(), pb::EXCLUSION_NO_RIVAL);
      EXPECT_EQ(get_saved_record(guest_).not_rated(), pb::EXCLUSION_NOT_PLAYED);
      EXPECT_LE(owner_.session->get_room()->series().scores(0).gained(), 1);
      send_text(guest_, "open_room {name: 'room'}");
    }
  }
  EXPECT_EQ(get_leaderboard(owner_, "measure: MEASURE_RATING").total(), 0);
  EXPECT_EQ(get_page("owner").wins() + get_page("guest").games(), 0);
  EXPECT_EQ(owner_.session->get_room()->members(0).wins(), 0);
}

TEST_F(CountedResults, AnEliminatedOwnersLossStandsWhenTheyAbortWithASlowBotBehindThem) {
  SimulatedClient& bot = simulation_.sign_in_player("robot", true);
  send_text(bot, "open_room {name: 'room'}");
  set_options("mode: MODE_SURVIVAL");
  simulation_.start_race({&owner_, &guest_, &bot});
  bot.start_bot({.depth = 1, .moves_per_second = 0.1});
  guest_.start_bot();
  play_for(owner_, 8s);
  run_until_status(owner_, pb::LANE_STATUS_OUT);
  ASSERT_EQ(owner_.get_own_lane().place, 2);
  send_text(owner_, "end_race {}");
  EXPECT_EQ(get_saved_record(owner_).rating_change(), -53);
  EXPECT_EQ(get_page("guest").wins(), 1);
}

TEST_F(CountedResults, AFinishBeforeARestartIsListedAndALaterOneIsNot) {
  set_options("goal: 128");
  simulation_.start_race({&owner_, &guest_});
  owner_.start_bot();
  run_until_status(owner_, pb::LANE_STATUS_FINISHED);
  play_for(guest_, 2s);
  restart_server();
  EXPECT_EQ(get_saved_record(owner_).not_listed(), pb::EXCLUSION_NONE);
  EXPECT_EQ(get_saved_record(guest_).not_listed(), pb::EXCLUSION_INTERRUPTED);
  const pb::Leaderboard sprints = get_leaderboard(owner_, "options {goal: 128}");
  EXPECT_EQ(sprints.total(), 1);
  EXPECT_GT(sprints.own().performance().time_ms(), 0);
}

TEST_F(CountedResults, ARestartInTheCountdownChangesNothing) {
  set_options("mode: MODE_TIMED minutes: 2");
  send_text(guest_, "set_ready {ready: true}");
  send_text(owner_, "start_race {}");
  simulation_.run_for(1s);
  restart_server();
  play_for(owner_, 9s);
  play_for(guest_, 3s);
  EXPECT_EQ(get_saved_record(owner_).rating_change(), 53);
  EXPECT_EQ(get_leaderboard(owner_, "options {mode: MODE_TIMED minutes: 2}").total(), 2);
}

TEST_F(CountedResults, VoidSprintsCountOnlyInTheOwnersMeanOfFive) {
  for (int count = 0; count < 5; ++count) {
    simulation_.start_race({&owner_, &guest_});
    play_for(owner_, 3s);
    play_for(guest_, 3s);
    send_text(owner_, "end_race {}");
    EXPECT_EQ(get_saved_record(guest_).not_listed(), pb::EXCLUSION_VOID);
  }
  const pb::Leaderboard means = get_leaderboard(owner_, "measure: MEASURE_MEAN_OF_FIVE");
  EXPECT_EQ(means.total(), 1);
  EXPECT_EQ(means.own().performance().time_ms(), 600000);
  EXPECT_EQ(means.own().race_id(), "");
  EXPECT_EQ(get_leaderboard(owner_, "").total(), 0);
  EXPECT_EQ(get_page("owner").games() + get_page("owner").history_size(), 0);
  EXPECT_EQ(simulation_.count_rows("races WHERE length(log) > 0"), 0);
}

TEST_F(CountedResults, AVoidRaceLeavesNoRowAndIsStillReportedAsSavedAfterARestart) {
  set_options("mode: MODE_TIMED");
  simulation_.start_race({&owner_, &guest_});
  play_for(owner_, 5s);
  guest_.drop_network_for(2s);
  send_text(owner_, "end_race {}");
  EXPECT_EQ(get_saved_record(owner_).not_rated(), pb::EXCLUSION_VOID);
  EXPECT_EQ(simulation_.count_rows("races") + simulation_.count_rows("results"), 0);
  restart_server();
  simulation_.run_for(5s);
  EXPECT_TRUE(
      guest_.get_received_messages(pb::ServerMessage::kSaveStatus).at(0).save_status().saved());
}

TEST_F(CountedResults, AnOwnerCannotVoidASprintThatARivalHasFinished) {
  set_options("size: 3 goal: 64");
  simulation_.start_race({&owner_, &guest_});
  guest_.start_bot({.depth = 2, .moves_per_second = 10});
  run_until_status(guest_, pb::LANE_STATUS_FINISHED);
  send_text(owner_, "end_race {}");
  ASSERT_LT(simulation_.run_until_saved(owner_).results.duration_ms(), kMinRaceDuration.count());
  EXPECT_TRUE(get_saved_record(guest_).personal_best());
}

TEST_F(CountedResults, AnOwnerWhoHasFinishedASprintKeepsTheWinAfterEndingIt) {
  set_options("size: 3 goal: 64");
  simulation_.start_race({&owner_, &guest_});
  guest_.start_bot({.depth = 1, .moves_per_second = 1});
  owner_.start_bot({.depth = 2, .moves_per_second = 10});
  run_until_status(owner_, pb::LANE_STATUS_FINISHED);
  ASSERT_GT(guest_.get_own_lane().score, 0);
  send_text(owner_, "end_race {}");
  simulation_.run_until_saved(owner_);
  EXPECT_EQ(get_page("owner").wins(), 1);
  EXPECT_EQ(get_page("guest").wins(), 0);
}

TEST_F(CountedResults, ResigningAnUntouchedSoloBoardIsNoGame) {
  send_text(owner_, "play_solo {}");
  owner_.send_request([&](const auto& callback) { owner_.session->resign_race(callback); });
  EXPECT_EQ(get_saved_record(owner_).not_listed(), pb::EXCLUSION_NOT_PLAYED);
  EXPECT_EQ(get_page("owner").games() + get_page("owner").history_size(), 0);
}

TEST_F(CountedResults, ASoloGameThatIsKilledInItsFirstSecondsIsListedOnTheDayItWasPlayed) {
  send_text(owner_, "play_solo {}");
  play_for(owner_, 4s);
  simulation_.run_for(1s);
  const uint64_t score = owner_.get_own_lane().score;
  simulation_.restart_server(Simulation::ShutdownKind::Killed, 48h);
  const pb::Leaderboard scores =
      get_leaderboard(simulation_.connect_with_handshake(), "options {mode: MODE_SOLO}");
  ASSERT_EQ(scores.total(), 1);
  EXPECT_EQ(scores.entries(0).performance().score(), score);
  EXPECT_LT(scores.entries(0).played_at(), 86400);
}

TEST_F(CountedResults, AResultThatWaitsForTheStoreOverMidnightIsDatedWhenItWasPlayed) {
  simulation_.wall_clock_offset = 22h + 58min;
  set_options("mode: MODE_TIMED minutes: 1");
  simulation_.start_race({&owner_, &guest_});
  simulation_.store_fails = true;
  play_for(owner_, 5min);
  simulation_.store_fails = false;
  simulation_.run_until_saved(owner_);
  const std::string timed = "options {mode: MODE_TIMED minutes: 1}";
  EXPECT_NEAR(get_leaderboard(owner_, timed).own().played_at(), 86400 - 57, 2);
  EXPECT_EQ(get_leaderboard(owner_, timed + " period: PERIOD_TODAY").total(), 0);
}

TEST_F(CountedResults, ADailyThatEndsAfterMidnightIsShownToItsPlayerOnItsDaysLeaderboard) {
  simulation_.wall_clock_offset = 22h + 59min;
  send_text(owner_, "play_daily {}");
  play_for(owner_, 9s);
  simulation_.run_until_saved(owner_);
  EXPECT_EQ(get_leaderboard(owner_, kDailyToday).own().performance().rank(), 1);
  EXPECT_EQ(get_leaderboard(guest_, kDailyToday).total(), 0);
  simulation_.run_for(11min);
  EXPECT_EQ(get_leaderboard(owner_, kDailyToday).total(), 0);
}

TEST_F(CountedResults, APublishedSeedIsNotRankedAgainWhenTheClockGoesBack) {
  send_text(guest_, "play_daily {}");
  play_for(guest_, 9s);
  simulation_.run_until_saved(guest_);
  simulation_.wall_clock_offset = 48h;
  ASSERT_NE(get_leaderboard(owner_, "options {mode: MODE_DAILY}").entries(0).seed(), "");
  simulation_.wall_clock_offset = 0h;
  send_text(owner_, "play_daily {}");
  play_for(owner_, 9s);
  EXPECT_EQ(get_saved_record(owner_).not_listed(), pb::EXCLUSION_PRACTICE);
  EXPECT_EQ(get_leaderboard(owner_, kDailyToday).total(), 1);
}

}  // namespace
}  // namespace race2048
