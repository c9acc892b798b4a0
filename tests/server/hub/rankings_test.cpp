// Ratings, means of five, live leaderboards, player pages and the daily challenge, via requests.
#include <gmock/gmock.h>
#include <google/protobuf/text_format.h>

#include <format>

#include "tests/support/simulation.h"

namespace race2048 {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

class Rankings : public testing::Test {
 protected:
  Rankings() {
    setenv("TZ", "UTC", 1);
    tzset();
  }

  static pb::Leaderboard get_leaderboard(SimulatedClient& client, const std::string& query_text) {
    pb::GetLeaderboard query;
    EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(query_text, &query));
    return client
        .send_request(
            [&](const auto& callback) { client.session->request_leaderboard(query, callback); })
        .leaderboard();
  }

  pb::PlayerPage get_player_page(const std::string& name) {
    pb::GetPlayer query;
    query.set_name(name);
    return comet_
        .send_request(
            [&](const auto& callback) { comet_.session->request_player_page(query, callback); })
        .player_page();
  }

  // racers[0] plays for 5 s; the others idle until they are eliminated.
  client::RaceOutcome run_survival_race(const std::vector<SimulatedClient*>& racers) {
    simulation_.start_race(racers);
    play_for(*racers.front(), 5s);
    return simulation_.run_until_saved(*racers.front());
  }

  void play_for(SimulatedClient& client, Clock::duration duration) {
    client.start_bot();
    simulation_.run_for(duration);
    client.bot.reset();
  }

  uint32_t run_sprint() {
    simulation_.start_race({&maple_});
    maple_.start_bot();
    simulation_.run_until([&] { return !maple_.session->is_racing(); });
    stopped_bots_.push_back(std::move(maple_.bot));
    return simulation_.run_until_saved(maple_).own.value().time_ms();
  }

  void play_daily(SimulatedClient& client, Clock::duration duration) {
    client.request_error_code("play_daily {}");
    play_for(client, duration);
  }

  Simulation simulation_;
  SimulatedClient& maple_ = simulation_.enter_room("maple", "room", {.mode = ModeKind::Survival});
  SimulatedClient& comet_ = simulation_.enter_room("comet");
  std::vector<std::unique_ptr<client::BotPlayer>> stopped_bots_;
};

TEST_F(Rankings, ADuelMovesBothRatingsAndShowsOnTheListAndThePlayersPage) {
  const client::RaceOutcome outcome = run_survival_race({&comet_, &maple_});
  EXPECT_EQ(outcome.records.at(comet_.session->get_player_id()).rating(), 1553);
  EXPECT_EQ(outcome.records.at(maple_.session->get_player_id()).rating_change(), -53);
  const pb::Leaderboard ratings =
      get_leaderboard(maple_, "measure: MEASURE_RATING period: PERIOD_TODAY");
  EXPECT_EQ(ratings.own().performance().rank(), 2);
  EXPECT_EQ(ratings.own().rating(), 1447);

  const pb::PlayerPage page = get_player_page(" COMET");
  EXPECT_THAT(page.ratings(), ElementsAre(1500, 1553));
  EXPECT_EQ(page.wins(), 1);
  EXPECT_EQ(page.history(0).options().mode(), pb::MODE_SURVIVAL);
  EXPECT_EQ(comet_.request_error_code("get_player {name: 'nobody'}"), pb::ERROR_NO_SUCH_PLAYER);
}

TEST_F(Rankings, LeavingCountsAsLastForTheRatingWhateverTheScore) {
  simulation_.start_race({&comet_, &maple_});
  play_for(comet_, 9s);
  play_for(maple_, 1s);
  comet_.leave_room();
  EXPECT_EQ(simulation_.run_until_saved(maple_)
                .records.at(comet_.session->get_player_id())
                .rating_change(),
            -53);
}

TEST_F(Rankings, LeavingBeforeGoAndARaceThatNobodyPlayedMoveNoRating) {
  simulation_.start_race({&maple_, &comet_});
  EXPECT_EQ(
      simulation_.run_until_saved(maple_).records.at(maple_.session->get_player_id()).rating(), 0);
  maple_.request_error_code("set_options {options {mode: MODE_BATTLE}}");
  comet_.request_error_code("set_ready {ready: true}");
  maple_.request_error_code("start_race {}");
  comet_.leave_room();
  EXPECT_EQ(
      simulation_.run_until_saved(maple_).records.at(comet_.session->get_player_id()).rating(), 0);
}

TEST_F(Rankings, AnOwnerGainsNothingByEndingARace) {
  simulation_.start_race({&maple_, &comet_});
  play_for(comet_, 2s);
  play_for(maple_, 20s);
  maple_.request_error_code("end_race {}");
  EXPECT_EQ(simulation_.run_until_saved(comet_)
                .records.at(maple_.session->get_player_id())
                .rating_change(),
            -53)
      << "The owner loses rating even when leading.";

  simulation_.start_race({&maple_, &comet_});
  play_for(maple_, 20s);
  comet_.start_bot({.depth = 1, .moves_per_second = 0.2});
  simulation_.run_for(31s);
  ASSERT_EQ(maple_.get_own_lane().place, 1);
  maple_.request_error_code("end_race {}");
  comet_.bot.reset();
  EXPECT_LT(simulation_.run_until_saved(maple_)
                .records.at(maple_.session->get_player_id())
                .rating_change(),
            0)
      << "The owner was eliminated and could still be overtaken.";
}

TEST_F(Rankings, BotsMoveNoRatingWhetherTheyWinOrLose) {
  SimulatedClient& bot = simulation_.sign_in_player("robot", true);
  bot.request_error_code("open_room {name: 'room'}");
  simulation_.start_race({&bot, &maple_, &comet_});
  play_for(bot, 9s);
  play_for(comet_, 2s);
  const auto records = simulation_.run_until_saved(bot).records;
  EXPECT_EQ(records.at(bot.session->get_player_id()).rating(), 0);
  EXPECT_EQ(records.at(comet_.session->get_player_id()).rating(), 1553) << "As in a duel.";
  comet_.leave_room();
  EXPECT_EQ(run_survival_race({&maple_, &bot}).records.at(maple_.session->get_player_id()).rating(),
            0);
}

TEST_F(Rankings, RacesThatMashingWinsOrThatAreCalledOffMoveNoRating) {
  for (const char* options : {"goal: 256", "mode: MODE_TIMED minutes: 1", "size: 5",
                              "rules: RULES_WILD", "no_limits: true"}) {
    maple_.request_error_code(std::format("set_options {{options {{{}}}}}", options));
    run_survival_race({&maple_, &comet_});
  }
  maple_.request_error_code("set_options {}");
  simulation_.start_race({&maple_, &comet_});
  play_for(maple_, 5s);
  maple_.request_error_code("end_race {}");
  simulation_.run_until_saved(maple_);
  EXPECT_EQ(get_leaderboard(maple_, "measure: MEASURE_RATING").total(), 0);
}

TEST_F(Rankings, TheMeanOfFiveTakesFiveInARowAndAQuitCountsAsTenMinutes) {
  comet_.leave_room();
  maple_.request_error_code("set_options {options {goal: 128}}");
  const std::string means = "options {goal: 128} measure: MEASURE_MEAN_OF_FIVE";
  simulation_.start_race({&maple_});
  maple_.leave_room();
  maple_.request_error_code("open_room {name: 'room' options {goal: 128}}");
  uint32_t sum = 0;
  for (int count = 0; count < 3; ++count) sum += run_sprint();
  EXPECT_EQ(get_leaderboard(maple_, means).total(), 0);
  sum += run_sprint();
  EXPECT_EQ(get_leaderboard(maple_, means).own().performance().time_ms(), (sum + 600000) / 5);
  sum += run_sprint();
  EXPECT_EQ(get_leaderboard(maple_, means).own().performance().time_ms(), sum / 5);
}

TEST_F(Rankings, AWatcherIsNotifiedOnceWhenItsLeaderboardChanges) {
  SimulatedClient& watcher = simulation_.connect_with_handshake();
  SimulatedClient& other_watcher = simulation_.connect_with_handshake();
  get_leaderboard(watcher, "measure: MEASURE_RATING watch: true");
  get_leaderboard(other_watcher, "watch: true");
  run_survival_race({&maple_, &comet_});
  run_survival_race({&maple_, &comet_});
  EXPECT_EQ(watcher.session->get_leaderboard_version(), 1);
  EXPECT_EQ(other_watcher.session->get_leaderboard_version(), 0);
}

TEST_F(Rankings, ListsThatDoNotExistAreRefused) {
  for (const char* query :
       {"options {mode: MODE_BATTLE}", "options {mode: MODE_TIMED} measure: MEASURE_MEAN_OF_FIVE",
        "measure: 9", "options {mode: MODE_DAILY size: 5}"}) {
    EXPECT_EQ(maple_.request_error_code(std::format("get_leaderboard {{{}}}", query)),
              pb::ERROR_INVALID_ARGUMENT)
        << query;
  }
}

TEST_F(Rankings, TheDailyHasOneSeedADayAndListsOnlyTheFirstAttemptEvenIfThatWasLeft) {
  play_daily(maple_, 6s);
  const uint64_t first_score = maple_.get_own_lane().score;
  play_daily(maple_, 60s);
  EXPECT_TRUE(maple_.session->get_race()->get_options().practice);
  EXPECT_EQ(maple_.session->submit_undo(simulation_.get_time()), client::InputResult::NotAllowed);
  play_daily(comet_, 4s);
  EXPECT_EQ(simulation_.run_until_saved(comet_).results.duration_ms(), 180000);
  const pb::Leaderboard today =
      get_leaderboard(maple_, "options {mode: MODE_DAILY} period: PERIOD_TODAY");
  EXPECT_EQ(today.total(), 2);
  EXPECT_EQ(today.own().performance().score(), first_score);
  EXPECT_EQ(get_leaderboard(maple_, "measure: MEASURE_RATING").total(), 0);

  const auto get_seed_hash = [](const SimulatedClient& client) {
    return client.get_received_messages(pb::ServerMessage::kRace).back().race().seed_hash();
  };
  EXPECT_EQ(get_seed_hash(maple_), get_seed_hash(comet_));
  simulation_.wall_clock_offset = 24h;
  play_daily(maple_, 1s);
  EXPECT_NE(get_seed_hash(maple_), get_seed_hash(comet_));
  EXPECT_FALSE(maple_.session->get_race()->get_options().practice);
}

TEST_F(Rankings, TheDailyCannotBeWatchedAndIsSecretUntilNobodyCanBePlayingIt) {
  simulation_.wall_clock_offset = 22h + 58min;  // The race ends after midnight.
  play_daily(maple_, 20s);
  EXPECT_EQ(maple_.session->get_room()->code(), "");
  EXPECT_EQ(comet_.request_error_code(
                std::format("join_room {{room_id: {}}}", maple_.session->get_room()->id())),
            pb::ERROR_NO_SUCH_ROOM);
  const std::string seed_hash =
      maple_.get_received_messages(pb::ServerMessage::kRace).back().race().seed_hash();
  simulation_.run_until_saved(maple_);
  const std::string daily = "options {mode: MODE_DAILY}";
  EXPECT_EQ(get_leaderboard(comet_, daily + " period: PERIOD_TODAY").total(), 0)
      << "The result belongs to the day on which the race started.";
  for (const pb::Entry& entry :
       {get_leaderboard(comet_, daily).entries(0), get_player_page("maple").history(0).entry()}) {
    EXPECT_EQ(entry.seed() + entry.race_id() + entry.performance().board(), "");
  }
  const std::string seed =
      server::query_string(simulation_.get_database(), "SELECT seed FROM daily_seeds");
  for (const ReceivedMessage& received : maple_.received)
    EXPECT_EQ(received.message.SerializeAsString().find(seed), std::string::npos);

  simulation_.run_for(10min);
  const pb::Entry entry = get_leaderboard(comet_, daily).entries(0);
  EXPECT_EQ(to_string(hash_seed(to_bytes<Seed>(entry.seed()).value())), seed_hash);
  EXPECT_EQ(entry.race_id().size(), 16);
}

TEST_F(Rankings, ADailyThatARestartHasInterruptedKeepsItsSeedSecret) {
  play_daily(comet_, 20s);
  simulation_.run_until_saved(comet_);
  play_daily(maple_, 20s);
  maple_.auto_reconnect = true;
  simulation_.wall_clock_offset = 48h;
  simulation_.restart_server(Simulation::ShutdownKind::Stopped, 1s);
  simulation_.run_for(5s);
  EXPECT_EQ(get_leaderboard(maple_, "options {mode: MODE_DAILY}").entries(0).seed(), "");
  simulation_.run_until_saved(maple_);
  EXPECT_NE(get_leaderboard(maple_, "options {mode: MODE_DAILY}").entries(0).seed(), "");
  EXPECT_TRUE(get_leaderboard(maple_, "options {mode: MODE_DAILY}").has_own());
}

}  // namespace
}  // namespace race2048
