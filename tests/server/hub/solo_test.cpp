#include <gmock/gmock.h>

#include "server/store/tables/recovery.h"
#include "shared/wire/convert.h"
#include "tests/support/boards.h"
#include "tests/support/simulation.h"

namespace race2048 {
namespace {

using namespace std::chrono_literals;

constexpr RaceOptions kSolo{.mode = ModeKind::Solo};

class SoloGames : public testing::Test {
 protected:
  pb::Response open_solo_game(const std::optional<RaceOptions>& options = std::nullopt) {
    return client_->send_request(
        [&](const auto& callback) { client_->session->play_solo(options, callback); });
  }

  void play_moves(int move_count) {
    for (int count = 0; count < move_count; ++count) {
      client_->session->submit_move(kDirections[count % 4], simulation_.get_time());
      simulation_.run_for(50ms);
    }
  }

  const client::LaneView& get_lane() const { return client_->session->get_race()->get_lanes()[0]; }

  pb::Leaderboard get_high_scores(pb::Period period = pb::PERIOD_ALL_TIME) {
    pb::GetLeaderboard query;
    *query.mutable_options() = to_proto(kSolo);
    query.set_period(period);
    return client_
        ->send_request(
            [&](const auto& callback) { client_->session->request_leaderboard(query, callback); })
        .leaderboard();
  }

  Simulation simulation_;
  SimulatedClient* client_ = &simulation_.sign_in_player("maple");
};

TEST_F(SoloGames, AreSeenByNobodyElseAndAreNoRoomsMode) {
  open_solo_game();
  SimulatedClient& other = simulation_.sign_in_player("comet");
  client::Session& session = *other.session;
  EXPECT_EQ(simulation_.get_hub().make_discovery_answer(10).room_count(), 0);
  EXPECT_EQ(other.send_request([&](const auto& callback) { session.join_room(1, callback); })
                .error()
                .code(),
            pb::ERROR_NO_SUCH_ROOM);
  EXPECT_EQ(
      other.send_request([&](const auto& callback) { session.open_room("x", kSolo, callback); })
          .error()
          .code(),
      pb::ERROR_INVALID_ARGUMENT);
  EXPECT_EQ(
      client_->send_request([&](const auto& callback) { client_->session->start_race(callback); })
          .error()
          .code(),
      pb::ERROR_NOT_IN_ROOM);
}

TEST_F(SoloGames, WaitThroughADisconnectEvenIfTheStoreIsBehind) {
  open_solo_game();
  simulation_.store_stalls = true;
  play_moves(20);
  const Board board = get_lane().board;
  client_->disconnect();
  simulation_.schedule_task(simulation_.get_time() + 2s, [&] { simulation_.store_stalls = false; });
  client_ = &simulation_.sign_in_player("maple");
  open_solo_game();
  EXPECT_EQ(get_lane().board, board);
}

TEST_F(SoloGames, AreNeverOpenedFromAnOlderCopyWhileTheStoreFails) {
  open_solo_game();
  simulation_.store_fails = true;
  play_moves(20);
  const Board board = get_lane().board;
  EXPECT_EQ(open_solo_game().error().code(), pb::ERROR_STORAGE_UNAVAILABLE);
  simulation_.store_fails = false;
  EXPECT_FALSE(open_solo_game().has_error());
  EXPECT_EQ(get_lane().board, board);
}

TEST_F(SoloGames, AreAtMostAQuarterOfASecondBehindAfterACrashAcrossCheckpointsAndSittings) {
  open_solo_game(RaceOptions{.mode = ModeKind::Solo, .size = 8});
  play_moves(30);
  open_solo_game();
  play_moves(450);
  simulation_.run_for(limits::kJournalInterval);
  EXPECT_LT(simulation_.count_rows("journal"), 50);
  server::recover_journal(simulation_.get_database());
  const pb::Response peeked = client_->send_request([&](const auto& callback) {
    client_->session->peek_solo(Simulation::derive_identity("maple").get_public_key(), callback);
  });
  EXPECT_EQ(peeked.solo_game().moves(), get_lane().moves);
  EXPECT_EQ(peeked.solo_game().score(), get_lane().score);
}

TEST_F(SoloGames, AreListedWhileTheyGoOnWithoutTheirIdAndStoredOnceWhenTheyEnd) {
  open_solo_game();
  play_moves(20);
  simulation_.run_for(20min);
  play_moves(4);
  simulation_.run_for(1s);
  const pb::Leaderboard running = get_high_scores();
  EXPECT_GT(running.own().performance().score(), 0);
  EXPECT_EQ(running.own().race_id(), "");

  play_moves(20);
  client_->send_request([&](const auto& callback) { client_->session->resign_race(callback); });
  simulation_.run_for(1s);
  EXPECT_TRUE(client_->session->get_outcome()->seed_verified);
  EXPECT_EQ(get_high_scores().own().performance().score(), get_lane().score);
  EXPECT_EQ(get_high_scores().own().race_id().size(), 16);
  EXPECT_EQ(simulation_.count_rows("results"), 1);
  open_solo_game();
  EXPECT_EQ(get_lane().moves, 0);
}

TEST_F(SoloGames, ReachOthersListsWithinTenSecondsOfAPauseAndTheirOwnAtOnce) {
  open_solo_game();
  play_moves(30);
  EXPECT_EQ(get_high_scores().own().performance().score(), get_lane().score);
  play_moves(10);
  simulation_.run_for(10s);
  EXPECT_EQ(server::query_integer(simulation_.get_database(), "SELECT max(merit) FROM bests"),
            get_lane().score);
}

TEST_F(SoloGames, GoOnWithTheKindLastPlayedNotOneThatWasOnlyLookedAt) {
  open_solo_game(RaceOptions{.mode = ModeKind::Solo, .size = 6});
  play_moves(8);
  open_solo_game(RaceOptions{.mode = ModeKind::Solo, .size = 5});
  open_solo_game();
  EXPECT_EQ(get_lane().board.get_size(), 6);

  open_solo_game(RaceOptions{.mode = ModeKind::Solo, .size = 3});
  while (client_->session->is_racing()) play_moves(4);
  for (int count = 0; count < 2; ++count) {
    open_solo_game();
    EXPECT_EQ(get_lane().board.get_size(), 3);
    EXPECT_EQ(get_lane().moves, 0);
  }
}

TEST_F(SoloGames, DoNotEnterTodaysListByBeingLookedAt) {
  open_solo_game();
  play_moves(20);
  client_->disconnect();
  simulation_.run_for(48h);
  client_ = &simulation_.sign_in_player("maple");
  open_solo_game();
  open_solo_game();
  EXPECT_EQ(get_high_scores(pb::PERIOD_TODAY).total(), 0);
  EXPECT_EQ(get_high_scores().total(), 1);
}

TEST_F(SoloGames, InPracticeSurviveAStuckBoardAndAreNotRanked) {
  open_solo_game(RaceOptions{.mode = ModeKind::Solo, .size = 3, .practice = true});
  while (get_lane().status == pb::LANE_STATUS_PLAYING) play_moves(4);
  simulation_.run_for(1min);
  ASSERT_TRUE(client_->session->is_racing());
  client_->session->submit_undo(simulation_.get_time());
  simulation_.run_for(1ms);
  EXPECT_EQ(get_lane().status, pb::LANE_STATUS_PLAYING);
  client_->disconnect();
  simulation_.run_for(1s);
  EXPECT_EQ(simulation_.count_rows("bests"), 0);
}

TEST_F(SoloGames, ThatAreLeftOpenDoNotHoldOnToTheJournal) {
  open_solo_game();
  play_moves(8);
  SimulatedClient& racer =
      simulation_.enter_room("comet", "room", {.mode = ModeKind::Timed, .minutes = 1});
  simulation_.start_race({&racer});
  simulation_.run_until_saved(racer);
  EXPECT_EQ(simulation_.count_rows("journal"), 0);
}

TEST_F(SoloGames, RefuseAnUndoOutsidePracticeAsRacesDo) {
  open_solo_game();
  play_moves(8);
  pb::ClientMessage message;
  pb::Move& move = *message.mutable_move();
  move.set_race(client_->session->get_race()->get_number());
  move.set_sequence(100);
  move.set_undo(true);
  client_->send_message(message);
  simulation_.run_for(0s);
  EXPECT_EQ(client_->received.back().message.answer().outcome(), pb::MOVE_OUTCOME_BLOCKED);
}

TEST_F(SoloGames, AreKeptWhenTheServerStopsAndCostNoWritesWhileIdle) {
  open_solo_game();
  play_moves(20);
  simulation_.run_for(11s);
  const size_t requests = simulation_.store_request_count;
  simulation_.run_for(1min);
  EXPECT_EQ(simulation_.store_request_count, requests);
  simulation_.get_hub().stop(simulation_.get_time());
  simulation_.run_for(1s);
  EXPECT_EQ(simulation_.count_rows("solo_games"), 1);
  EXPECT_EQ(server::query_integer(simulation_.get_database(), "SELECT score FROM results"),
            get_lane().score);
}

}  // namespace
}  // namespace race2048
