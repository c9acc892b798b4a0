#include <gmock/gmock.h>

#include "proto/record.pb.h"
#include "server/store/tables/recovery.h"
#include "tests/support/simulation.h"
#include "tests/support/stored_race.h"

namespace race2048 {
namespace {

using namespace std::chrono_literals;
using Save = client::RaceOutcome::SaveState;

class Saving : public testing::Test {
 protected:
  void set_up_race(const RaceOptions& options = {.goal = 128}) {
    racer_ = &simulation_.enter_room("maple", "room", options);
    simulation_.start_race({racer_});
    racer_->bot = std::make_unique<client::BotPlayer>(*racer_->session, kHard, 2);
  }

  const client::RaceOutcome& run_until_race_ends() {
    EXPECT_TRUE(simulation_.run_until([&] { return racer_->session->get_outcome() != nullptr; }));
    simulation_.run_for(5s);
    return *racer_->session->get_outcome();
  }

  Simulation simulation_;
  SimulatedClient* racer_ = nullptr;
};

TEST_F(Saving, ARaceIsCalledSavedOnlyOnceTheStoreHasIt) {
  set_up_race();
  simulation_.store_stalls = true;
  const client::RaceOutcome& outcome = run_until_race_ends();
  EXPECT_EQ(outcome.save_state, Save::Pending);
  simulation_.store_stalls = false;
  simulation_.run_for(1s);
  EXPECT_EQ(outcome.save_state, Save::Saved);
  EXPECT_EQ(simulation_.count_rows("results"), 1);
  EXPECT_EQ(simulation_.count_rows("journal"), 0);
}

TEST_F(Saving, PlayContinuesDuringAStoreFailureAndTheRaceIsSavedAfterwards) {
  set_up_race();
  simulation_.store_fails = true;
  const client::RaceOutcome& outcome = run_until_race_ends();
  EXPECT_EQ(outcome.save_state, Save::Delayed);
  simulation_.store_fails = false;
  simulation_.run_for(2s);
  EXPECT_EQ(outcome.save_state, Save::Saved);
  const StoredRace stored = read_stored_race(simulation_.get_database(), outcome.results.race_id());
  EXPECT_EQ(stored.state.lanes[0].best.score, outcome.own.value().score());
}

TEST_F(Saving, SaveStatusIsDeliveredAfterTheNextRaceHasStarted) {
  set_up_race();
  simulation_.store_stalls = true;
  run_until_race_ends();
  simulation_.start_race({racer_});
  EXPECT_EQ(racer_->session->get_own_outcome()->save_state, Save::Pending);
  simulation_.store_stalls = false;
  simulation_.run_for(1s);
  EXPECT_EQ(racer_->session->get_own_outcome()->save_state, Save::Saved);
}

TEST_F(Saving, ResendingTheFinalMoveStoresNothingMore) {
  set_up_race();
  run_until_race_ends();
  racer_->send_move(
      racer_->get_received_messages(pb::ServerMessage::kAnswer).back().answer().sequence(),
      Direction::Left);
  simulation_.run_for(1s);
  EXPECT_EQ(racer_->received.back().message.answer().outcome(), pb::MOVE_OUTCOME_STALE);
  EXPECT_EQ(simulation_.count_rows("results"), 1);
}

TEST_F(Saving, ARunningRaceIsInTheJournalWithinAQuarterOfASecond) {
  set_up_race({});
  simulation_.run_for(10s);
  racer_->bot.reset();
  simulation_.run_for(limits::kJournalInterval);
  server::recover_journal(simulation_.get_database());
  const std::string id = server::query_string(simulation_.get_database(), "SELECT uid FROM races");
  EXPECT_EQ(read_stored_race(simulation_.get_database(), id).state.lanes[0].game.board,
            racer_->session->get_race()->get_lanes()[0].board);
}

TEST_F(Saving, ShutdownPersistsARunningRaceEvenAfterStoreFailures) {
  racer_ = &simulation_.enter_room("maple");
  simulation_.store_fails = true;
  simulation_.start_race({racer_});
  racer_->start_bot();
  simulation_.run_for(10s);
  EXPECT_TRUE(racer_->session->is_saving_failing());
  simulation_.store_fails = false;
  simulation_.restart_server(Simulation::ShutdownKind::Stopped, 1s);
  EXPECT_EQ(racer_->get_goodbye_code(), pb::ERROR_SERVER_STOPPING);
  SimulatedClient& reconnected = simulation_.sign_in_player("maple");
  EXPECT_GT(reconnected.get_own_lane().moves, 30);
  EXPECT_EQ(reconnected.get_own_lane().board, racer_->get_own_lane().board);
}

TEST_F(Saving, ARaceWithNoLimitsIsStoredButNotRanked) {
  set_up_race({.goal = 128, .no_limits = true});
  EXPECT_EQ(run_until_race_ends().save_state, Save::Saved);
  EXPECT_EQ(simulation_.count_rows("results"), 1);
  EXPECT_EQ(simulation_.count_rows("bests"), 0);
}

TEST_F(Saving, NoRaceStartsWhileTooManyWaitForTheStore) {
  SimulatedClient& client = simulation_.sign_in_player("maple");
  simulation_.store_stalls = true;
  const auto start = [&] {
    client.session->leave_room({});
    client.session->open_room("room", {}, {});
    return client.send_request([&](const auto& callback) { client.session->start_race(callback); })
        .error()
        .code();
  };
  for (size_t count = 0; count < limits::kMaxUnsavedRaces; ++count) {
    ASSERT_EQ(start(), pb::ERROR_UNSPECIFIED);
  }
  EXPECT_EQ(start(), pb::ERROR_STORAGE_UNAVAILABLE);
  simulation_.store_stalls = false;
  simulation_.run_for(1s);
  EXPECT_EQ(simulation_.count_rows("results"), limits::kMaxUnsavedRaces);
  EXPECT_EQ(start(), pb::ERROR_UNSPECIFIED);
}

TEST_F(Saving, ARaceThatEndsDoesNotRewriteTheOthers) {
  constexpr int kRooms = 40;
  std::vector<SimulatedClient*> owners;
  for (int room = 0; room < kRooms; ++room) {
    owners.push_back(
        &simulation_.enter_room("owner " + std::to_string(room), std::to_string(room)));
    simulation_.start_race({owners.back()});
  }
  const int64_t before =
      server::query_integer(simulation_.get_database(), "SELECT max(id) FROM journal");
  // The first race keeps running, so no journal page is deleted. The loop takes less than one
  // clock-checkpoint interval.
  for (SimulatedClient* owner : std::span(owners).subspan(1)) {
    owner->session->end_race({});
    simulation_.run_for(10ms);
  }
  int chunks = 0;
  for (auto pages = server::run_query(simulation_.get_database(),
                                      "SELECT page FROM journal WHERE id > ?", before);
       pages.next_row();) {
    pb::JournalPage page;
    ASSERT_TRUE(page.ParseFromString(pages[0].to_string()));
    chunks += page.chunks_size();
  }
  EXPECT_EQ(simulation_.count_rows("races WHERE ended_at IS NOT NULL"), kRooms - 1);
  EXPECT_LE(chunks, kRooms);
}

}  // namespace
}  // namespace race2048
