#include "client/model/race_view.h"

#include <gtest/gtest.h>

#include "shared/wire/convert.h"
#include "tests/support/boards.h"

namespace race2048::client {
namespace {

using namespace std::chrono_literals;

class RaceViewTest : public testing::Test {
 protected:
  static pb::Lane make_lane(const Board& board, uint32_t moves, Direction last = Direction::Left) {
    pb::Lane lane;
    write_board(board, *lane.mutable_board());
    lane.set_moves(moves);
    lane.set_last_move(to_proto(last));
    return lane;
  }

  pb::Race make_race() const {
    pb::Race race;
    race.set_clock_ms(-3000);
    race.set_deadline_ms(60000);
    race.set_seed_hash(to_string(hash_seed(make_test_seed(1))));
    race.set_moves_per_second(10);
    race.set_move_burst(20);
    race.add_racers()->set_id(7);
    *race.add_lanes() = make_lane(initial_board_, 0);
    return race;
  }

  void receive_answer(uint32_t sequence, const std::optional<pb::Lane>& lane) {
    pb::MoveAnswer answer;
    answer.set_sequence(sequence);
    if (lane) *answer.mutable_lane() = *lane;
    view_.on_answer(answer, start_time_);
  }

  InputResult press_direction(Direction direction) {
    return view_.submit_move(direction, start_time_, move_);
  }
  const LaneView& get_own_lane() const { return view_.get_lanes()[0]; }

  const Board initial_board_ = make_board({{0, 2, 2}, {0, 0, 0}, {0, 0, 0}});
  const Board board_after_slide_ = make_board({{4, 0, 0}, {0, 0, 0}, {0, 0, 0}});
  const Board board_after_spawn_ = make_board({{4, 0, 0}, {0, 0, 0}, {0, 2, 0}});
  const Instant start_time_{1h};
  RaceView view_{make_race(), 7, start_time_ - 3s};
  pb::Move move_;
};

TEST_F(RaceViewTest, TheSlideShowsAtOnceAndTheNewTileComesWithTheAnswer) {
  EXPECT_EQ(press_direction(Direction::Left), InputResult::Sent);
  EXPECT_EQ(get_own_lane().board, board_after_slide_);
  EXPECT_EQ(get_own_lane().score, 4);
  EXPECT_EQ(get_own_lane().step.value().from, initial_board_);
  receive_answer(1, make_lane(board_after_spawn_, 1));
  EXPECT_EQ(get_own_lane().board, board_after_spawn_);
  EXPECT_EQ(get_own_lane().moves, 1);
}

TEST_F(RaceViewTest, FurtherKeysAreSentAtOnceAndShownAsTheirAnswersArrive) {
  press_direction(Direction::Left);
  EXPECT_EQ(press_direction(Direction::Up), InputResult::Sent);
  EXPECT_EQ(move_.sequence(), 2);
  EXPECT_EQ(get_own_lane().board, board_after_slide_);
  receive_answer(1, make_lane(board_after_spawn_, 1));
  receive_answer(2, make_lane(make_board({{4, 2, 0}, {0, 0, 2}, {0, 0, 0}}), 2, Direction::Up));
  EXPECT_EQ(get_own_lane().step.value().from, board_after_spawn_);
  EXPECT_EQ(get_own_lane().step.value().direction, Direction::Up);
}

TEST_F(RaceViewTest, AChangeOfPlaceKeepsThePredictionAndARefusalTakesItBack) {
  press_direction(Direction::Left);
  pb::Lane overtaken = make_lane(initial_board_, 0);
  overtaken.set_place(2);
  view_.on_lane(overtaken);
  EXPECT_EQ(get_own_lane().board, board_after_slide_);
  receive_answer(1, std::nullopt);
  EXPECT_EQ(get_own_lane().board, initial_board_);
  EXPECT_EQ(get_own_lane().place, 2);
}

TEST_F(RaceViewTest, NothingIsSentBeforeGoIntoAWallAfterTheDeadlineOrByASpectator) {
  EXPECT_EQ(view_.submit_move(Direction::Left, start_time_ - 1ms, move_), InputResult::NotAllowed);
  EXPECT_EQ(press_direction(Direction::Up), InputResult::Blocked);
  EXPECT_EQ(view_.submit_move(Direction::Left, start_time_ + 60s, move_), InputResult::NotAllowed);
  EXPECT_EQ(
      RaceView(make_race(), 8, start_time_ - 3s).submit_move(Direction::Left, start_time_, move_),
      InputResult::NotAllowed);
}

TEST_F(RaceViewTest, KeysOverTheLimitBuildNoBacklog) {
  for (int count = 0; count < 20; ++count)
    EXPECT_EQ(press_direction(Direction::Left), InputResult::Sent);
  EXPECT_EQ(press_direction(Direction::Left), InputResult::RateLimited);
  EXPECT_EQ(view_.submit_move(Direction::Left, start_time_ + 100ms, move_), InputResult::Sent);
  EXPECT_EQ(move_.sequence(), 21);
}

TEST_F(RaceViewTest, OnlyTheSeedMatchingTheHashPassesVerification) {
  EXPECT_TRUE(view_.verify_seed(to_string(make_test_seed(1))));
  EXPECT_FALSE(view_.verify_seed(to_string(make_test_seed(2))));
  EXPECT_FALSE(view_.verify_seed(""));
}

}  // namespace
}  // namespace race2048::client
