#include "shared/replay/event_log.h"

#include <gmock/gmock.h>

#include "tests/support/boards.h"

namespace race2048 {
namespace {

RaceTime to_race_time(uint32_t milliseconds) { return RaceTime(milliseconds); }

TEST(EventLog, KeepsEveryEventAndItsStoredBytesNeverChange) {
  const std::vector<Event> events{{to_race_time(5), 0, Action::Left},
                                  {to_race_time(300), 63, Action::Restart},
                                  {to_race_time(300), 0, Action::End}};
  pb::EventLog log;
  encode_events(events, log);
  EXPECT_EQ(to_hex(log.SerializeAsString()), "0a0405a702001203003f001a03030407");
  EXPECT_EQ(*decode_events(log), events);
}

TEST(EventLog, RejectsMismatchedColumnLengthsAndUnknownActions) {
  pb::EventLog log;
  log.add_delay_ms(1);
  log.add_action(static_cast<pb::Action>(99));
  EXPECT_THAT(decode_events(log).error().message, testing::HasSubstr("cut short"));
  log.add_seat(0);
  EXPECT_THAT(decode_events(log).error().message, testing::HasSubstr("Event 1"));
}

TEST(RaceState, RejectsInvalidEvents) {
  const auto is_rejected = [](const std::vector<Event>& events) {
    return !replay_events(start_race({}, 2), events);
  };
  EXPECT_FALSE(
      is_rejected({{to_race_time(1), 1, Action::Leave}, {to_race_time(2), 0, Action::End}}));
  EXPECT_TRUE(is_rejected({{to_race_time(1), 2, Action::Leave}}));
  EXPECT_TRUE(is_rejected({{to_race_time(1), 0, Action::Restart}}));
  EXPECT_TRUE(
      is_rejected({{to_race_time(1), 0, Action::Finish}, {to_race_time(2), 0, Action::Leave}}));
  EXPECT_TRUE(
      is_rejected({{to_race_time(1), 0, Action::End}, {to_race_time(2), 1, Action::Leave}}));
}

TEST(RaceState, PeopleShareOneStreamOfTilesAndBotsAnother) {
  RaceState state =
      start_race({.size = 8, .seed = make_test_seed(1)}, 4, to_seat_set(1) | to_seat_set(3));
  for (Seat seat = 0; seat < 4; ++seat) {
    for (const Direction direction : kDirections)
      apply_event(state, {to_race_time(1), seat, to_move_action(direction)});
  }
  EXPECT_EQ(state.lanes[0].game, state.lanes[2].game);
  EXPECT_EQ(state.lanes[1].game, state.lanes[3].game);
  EXPECT_NE(state.lanes[0].game, state.lanes[1].game);
  EXPECT_EQ(start_race(state.config, 1, to_seat_set(0)).lanes[0].game.board,
            start_game(state.config, uint32_t{1} << 31).board);
}

TEST(RaceState, RestartStartsTheNextAttemptAndKeepsTheBestBoard) {
  RaceState state = start_race({.size = 3, .seed = make_test_seed(1)}, 1);
  const Lane& lane = state.lanes[0];
  for (uint32_t move = 0; lane.status == LaneStatus::Playing; ++move) {
    apply_event(state, {to_race_time(move), 0, to_move_action(kDirections[move % 4])});
  }
  const Game stuck = lane.game;
  ASSERT_TRUE(apply_event(state, {to_race_time(9999), 0, Action::Restart}));
  EXPECT_EQ(lane.game, start_game(state.config, 1));
  EXPECT_EQ(lane.best, stuck);
  EXPECT_EQ(lane.status, LaneStatus::Playing);
}

}  // namespace
}  // namespace race2048
