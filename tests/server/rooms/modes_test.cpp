#include <gmock/gmock.h>

#include "server/rooms/modes/mode.h"
#include "server/rooms/standings.h"
#include "shared/replay/sort_key.h"
#include "tests/support/boards.h"

namespace race2048::server {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

// A race whose boards and scores a test can set.
class Modes : public testing::Test, public RaceContext {
 protected:
  void set_up_race(ModeKind kind, size_t seat_count, int size = 4) {
    kind_ = kind;
    mode_ = make_mode({.mode = kind, .size = size, .goal = 64});
    state_ = start_race({.size = size, .seed = make_test_seed(3)}, seat_count);
    standings_ = Standings(seat_count);
    update_standings();
  }

  const RaceState& get_state() const override { return state_; }
  std::span<const Seat> get_order() const override { return standings_.get_order(); }

  bool process_event(const Event& event) override {
    const bool applied = race2048::apply_event(state_, event);
    update_standings();
    return applied;
  }

  void update_standings() {
    for (const Seat seat : std::vector(get_order().begin(), get_order().end()))
      standings_.update(seat, {true, compute_sort_key(kind_, get_lane(seat))});
  }

  Lane& get_lane(Seat seat) { return state_.lanes[seat]; }

  void add_score(Seat seat, uint64_t points) {
    get_lane(seat).best.score = get_lane(seat).game.score += points;
    update_standings();
  }

  void move_left(Seat seat, const Board& board, RaceTime time) {
    get_lane(seat).game.board = board;
    ASSERT_TRUE(process_event({time, seat, Action::Left}));
    mode_->on_move(*this, {time, seat, Action::Left});
  }

  void merge_tiles(Seat seat, int64_t tile, RaceTime time) {
    move_left(seat, make_board({{tile, tile, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}}),
              time);
  }

  RaceTime fire_next_timer() {
    const RaceTime time = mode_->get_next_timer(state_);
    mode_->on_time(*this, time);
    return time;
  }

  int count_stones(Seat seat) {
    return static_cast<int>(std::ranges::count_if(get_lane(seat).game.board.get_cells(), is_stone));
  }

  ModeKind kind_{};
  std::unique_ptr<Mode> mode_;
  RaceState state_;
  Standings standings_{0};
};

TEST_F(Modes, InSprintTheMoveThatMakesTheGoalWinsEvenIfItLeavesTheBoardStuck) {
  set_up_race(ModeKind::Sprint, 1, 3);
  move_left(0, make_board({{32, 32, 8}, {8, 16, 32}, {16, 32, 8}}), 1s);
  EXPECT_TRUE(is_stuck(get_lane(0).game.board));
  EXPECT_EQ(get_lane(0).status, LaneStatus::Finished);
}

TEST_F(Modes, InSurvivalAStuckOrIdleBoardIsOutAndTheHighestScoreWinsWheneverItWentOut) {
  set_up_race(ModeKind::Survival, 2, 3);
  move_left(1, make_board({{32, 32, 8}, {8, 16, 32}, {16, 32, 8}}), 1s);
  EXPECT_EQ(fire_next_timer(), 1s);
  EXPECT_EQ(get_lane(1).status, LaneStatus::Out);
  move_left(0, make_board({{2, 2, 0}, {0, 0, 0}, {0, 0, 0}}), 5s);
  EXPECT_FALSE(mode_->is_decided(state_));
  EXPECT_EQ(fire_next_timer(), 35s);
  EXPECT_TRUE(mode_->is_decided(state_));
  EXPECT_THAT(get_order(), ElementsAre(1, 0));
}

TEST_F(Modes, KnockoutCutsTheQuarterWhoScoredLeastInEachRound) {
  set_up_race(ModeKind::Knockout, 8);
  for (Seat seat = 0; seat < 8; ++seat) add_score(seat, 1000 - seat);
  EXPECT_EQ(fire_next_timer(), 90s);
  EXPECT_EQ(state_.count_active_lanes(), 6);
  for (Seat seat = 1; seat < 6; ++seat) add_score(seat, 4);
  EXPECT_EQ(fire_next_timer(), 120s);
  EXPECT_EQ(get_lane(0).status, LaneStatus::Out) << "The highest total, and nothing in this round.";
  while (!mode_->is_decided(state_)) fire_next_timer();
  EXPECT_THAT(get_order(), ElementsAre(1, 2, 3, 4, 5, 0, 6, 7));
  EXPECT_TRUE(get_lane(1).is_active());
}

TEST_F(Modes, InKnockoutARestartWipesTheRoundsPoints) {
  set_up_race(ModeKind::Knockout, 2, 3);
  add_score(1, 4);
  move_left(0, make_board({{32, 32, 8}, {8, 16, 32}, {16, 32, 8}}), 1s);
  EXPECT_THAT(get_order(), ElementsAre(0, 1));
  EXPECT_EQ(fire_next_timer(), 4s);
  EXPECT_THAT(get_order(), ElementsAre(1, 0));
}

TEST_F(Modes, AFullKnockoutIsDecidedBeforeTheTimeLimit) {
  set_up_race(ModeKind::Knockout, 64);
  RaceTime time{};
  while (!mode_->is_decided(state_)) time = fire_next_timer();
  EXPECT_LT(time, mode_->get_deadline(state_));
}

TEST_F(Modes, InBattleSixtyFourFiresAtTheLeadingRivalAndLandsOnTheirMoveAfterAWarning) {
  set_up_race(ModeKind::Battle, 3);
  add_score(2, 500);
  merge_tiles(0, 16, 1s);
  EXPECT_EQ(get_lane(0).missile_count, 0);
  merge_tiles(0, 32, 1s);
  EXPECT_EQ(get_lane(0).target, 2);
  merge_tiles(2, 2, 2999ms);
  EXPECT_EQ(count_stones(2), 0);
  merge_tiles(2, 2, 3s);
  EXPECT_EQ(count_stones(2), 1);
  EXPECT_TRUE(get_lane(2).incoming.empty());

  int moves = 0;
  for (int key = 0; count_stones(2) > 0; ++key)
    moves += process_event({4s, 2, to_move_action(kDirections[key % 4])}) ? 1 : 0;
  EXPECT_EQ(moves, 12);
}

TEST_F(Modes, InBattleABigMergeCancelsAMissileInsteadOfFiring) {
  set_up_race(ModeKind::Battle, 2);
  merge_tiles(0, 32, 1s);
  merge_tiles(1, 64, 5s);
  EXPECT_EQ(count_stones(1) + get_lane(1).incoming.size() + get_lane(0).incoming.size(), 0);
}

TEST_F(Modes, InBattleALeaderWithThreeOnTheWayIsPassedOver) {
  set_up_race(ModeKind::Battle, 3);
  add_score(2, 5000);
  for (int count = 0; count < 4; ++count) merge_tiles(0, 32, 1s);
  EXPECT_EQ(get_lane(2).incoming.size(), 3);
  EXPECT_EQ(get_lane(1).incoming.size(), 1);
}

TEST_F(Modes, InBattleLastingStonesComeFromTwoMinutesAndTheLastOneLeftWins) {
  set_up_race(ModeKind::Battle, 2);
  merge_tiles(0, 2, 115s);
  merge_tiles(1, 16, 115s);
  EXPECT_EQ(fire_next_timer(), 2min);
  merge_tiles(0, 32, 122s);
  EXPECT_EQ(std::ranges::count(get_lane(0).game.board.get_cells(), kStone), 1)
      << "No merge cancels it.";
  add_score(1, 1000);
  EXPECT_EQ(fire_next_timer(), 125s);
  EXPECT_TRUE(mode_->is_decided(state_));
  EXPECT_THAT(get_order(), ElementsAre(0, 1));
}

}  // namespace
}  // namespace race2048::server
