#include "server/rooms/race.h"

#include <gmock/gmock.h>

#include "shared/bot/search.h"
#include "tests/support/boards.h"

namespace race2048::server {
namespace {

using namespace std::chrono_literals;

constexpr Instant kStartTime{1h};

class RaceTest : public testing::Test {
 protected:
  void set_up_race(const RaceOptions& options, size_t seat_count = 2) {
    race_ = std::make_unique<Race>(RaceSetup{.seed = make_test_seed(7),
                                             .starts_at = kStartTime,
                                             .move_rate = {1000, 1000},
                                             .options = options,
                                             .racers = std::vector<Player>(seat_count)});
  }

  const Lane& get_lane(Seat seat) const { return race_->get_state().lanes[seat]; }

  MoveOutcome play_move(Seat seat, Direction direction) {
    now_ += 10ms;
    return race_->apply_move(
        seat, {get_lane(seat).game.attempt, ++sequence_, to_move_action(direction)}, now_);
  }

  void play_best_move(Seat seat) {
    play_move(seat, find_best_move(get_lane(seat).game.board, RuleSet::Classic, 2).value());
  }

  void play_until_finished(Seat seat) {
    while (get_lane(seat).status == LaneStatus::Playing) play_best_move(seat);
    ASSERT_EQ(get_lane(seat).status, LaneStatus::Finished);
  }

  void play_until_stuck(Seat seat) {
    const uint32_t attempt = get_lane(seat).game.attempt;
    while (get_lane(seat).status == LaneStatus::Playing && get_lane(seat).game.attempt == attempt) {
      play_move(seat, kDirections[sequence_ % 4]);
    }
  }

  std::unique_ptr<Race> race_;
  Instant now_ = kStartTime;
  uint32_t sequence_ = 0;
};

TEST_F(RaceTest, EqualMovesGiveEqualBoardsAndTheEarlierLeads) {
  set_up_race({});
  for (const Seat seat : {1, 0}) {
    for (int count = 0; count < 40; ++count) play_best_move(seat);
  }
  EXPECT_EQ(get_lane(0).game, get_lane(1).game);
  EXPECT_EQ(race_->get_place(1), 1);
}

TEST_F(RaceTest, EarlyRepeatedAndStaleMovesChangeNothing) {
  set_up_race({});
  const Action legal =
      to_move_action(find_best_move(get_lane(0).game.board, RuleSet::Classic, 1).value());
  EXPECT_EQ(race_->apply_move(0, {0, 1, legal}, kStartTime - 1ms), MoveOutcome::TooEarly);
  EXPECT_EQ(race_->apply_move(0, {1, 1, legal}, kStartTime), MoveOutcome::Stale);
  EXPECT_EQ(race_->apply_move(0, {0, 1, legal}, kStartTime), MoveOutcome::Played);
  EXPECT_EQ(race_->apply_move(0, {0, 1, legal}, kStartTime), MoveOutcome::Repeated);
  EXPECT_EQ(race_->get_log().size(), 1);
}

TEST_F(RaceTest, ASprintGivesTheOthersThirtySecondsThenRanksThemByScore) {
  set_up_race({.goal = 128}, 3);
  play_until_finished(1);
  const Instant finished = now_;
  for (int count = 0; count < 20; ++count) play_best_move(2);
  race_->process_timers(finished + 30s - 1ms);
  EXPECT_FALSE(race_->has_ended());
  race_->process_timers(finished + 30s);
  EXPECT_TRUE(race_->has_ended());

  const std::vector<Standing> standings = race_->get_standings();
  EXPECT_EQ(standings[0].time, finished - kStartTime);
  EXPECT_EQ(standings[1].game, get_lane(2).game);
  EXPECT_FALSE(standings[1].time);
  EXPECT_EQ(race_->get_place(0), 3);
}

TEST_F(RaceTest, ASprintEndsAsSoonAsEveryoneHasFinishedOrLeft) {
  set_up_race({.goal = 128}, 3);
  play_until_finished(2);
  race_->leave_seat(2, now_);
  race_->leave_seat(0, now_);
  play_until_finished(1);
  EXPECT_TRUE(race_->has_ended());
  EXPECT_THAT((std::array{race_->get_place(2), race_->get_place(1), race_->get_place(0)}),
              testing::ElementsAre(1, 2, 3));
}

TEST_F(RaceTest, LeavingCountsAsLastWhateverTheScore) {
  set_up_race({});
  for (int count = 0; count < 20; ++count) play_best_move(0);
  race_->leave_seat(0, now_);
  EXPECT_EQ(race_->get_place(0), 2);
}

TEST_F(RaceTest, AStuckBoardRestartsAfterThreeSecondsAndTimedCountsTheBestAttempt) {
  set_up_race({.mode = ModeKind::Timed, .size = 3, .minutes = 1});
  play_until_stuck(0);
  const Game stuck = get_lane(0).game;
  race_->process_timers(now_ + 3s - 1ms);
  EXPECT_EQ(get_lane(0).status, LaneStatus::Stuck);
  race_->process_timers(now_ += 3s);
  EXPECT_EQ(get_lane(0).game.attempt, 1);
  play_best_move(0);

  EXPECT_EQ(race_->get_next_deadline(), kStartTime + 1min);
  now_ = kStartTime + 1min - 10ms;
  EXPECT_EQ(play_move(0, Direction::Left), MoveOutcome::Stale);
  EXPECT_TRUE(race_->has_ended());
  EXPECT_EQ(race_->get_standings()[0].game, stuck);
}

TEST_F(RaceTest, WithNoLimitsAStuckBoardRestartsAtTheTimeOfTheMove) {
  set_up_race({.mode = ModeKind::Timed, .size = 3, .no_limits = true});
  play_until_stuck(0);
  EXPECT_EQ(get_lane(0).status, LaneStatus::Stuck);
  race_->process_timers(now_);
  EXPECT_EQ(get_lane(0).status, LaneStatus::Playing);
  EXPECT_EQ(get_lane(0).game.attempt, 1);
}

TEST_F(RaceTest, AnyRaceEndsAtTenMinutes) {
  set_up_race({});
  race_->process_timers(kStartTime + 1h);
  EXPECT_EQ(race_->get_log().back(), (Event{10min, 0, Action::End}));
}

}  // namespace
}  // namespace race2048::server
