#include "server/store/spool/batch_codec.h"

#include <gtest/gtest.h>

#include "tests/support/boards.h"

namespace race2048::server {
namespace {

// A new field breaks its struct's binding here. Once it is listed, the test fails until the sample
// sets it and the codec preserves it.
auto tie_fields(const RaceBatch& value) {
  const auto& [opened, chunks, checkpoints, closed, rooms] = value;
  return std::tie(opened, chunks, checkpoints, closed, rooms);
}
auto tie_fields(const RaceSetup& value) {
  const auto& [id, number, seed, starts_at, move_rate, options, racers, prepared_at] = value;
  return std::tie(id, seed, options, racers, prepared_at);  // The others belong to one run.
}
auto tie_fields(const EventChunk& value) {
  const auto& [race, first_event, events, resume_state, opens_journal] = value;
  return std::tie(race, first_event, events, resume_state, opens_journal);
}
auto tie_fields(const RaceSnapshot& value) {
  const auto& [id, options, log, standings, ended, resume_state, called_off, taken_at] = value;
  return std::tie(id, options, log, standings, ended, resume_state, called_off, taken_at);
}
auto tie_fields(const Standing& value) {
  const auto& [player, place, game, time, sort_key, left, is_active, was_interrupted,
               aborted_race] = value;
  return std::tie(player, place, game, time, sort_key, left, is_active, was_interrupted,
                  aborted_race);
}
auto tie_fields(const Game& value) {
  const auto& [board, score, attempt, turn, largest_merge] = value;
  return std::tie(board, score, attempt, turn, largest_merge);
}
auto tie_fields(const Player& value) {
  const auto& [id, name, bot, colour] = value;
  return std::tie(id, name, bot, colour);
}
auto tie_fields(const ResumeState& value) {
  const auto& [sequences, clock] = value;
  return std::tie(sequences, clock);
}
auto tie_fields(const RoomRecord& value) {
  const auto& [state, race] = value;
  return std::tie(state, race);
}

// Also expects that no field of `sample` has its default value, which a decoder gets for free.
template <class T>
void expect_equal_fields(const T& sample, const T& decoded, const T& default_value) {
  if constexpr (requires { tie_fields(sample); }) {
    [&]<size_t... kIndexes>(std::index_sequence<kIndexes...>) {
      ((testing::ScopedTrace(__FILE__, __LINE__, kIndexes),
        expect_equal_fields(std::get<kIndexes>(tie_fields(sample)),
                            std::get<kIndexes>(tie_fields(decoded)),
                            std::get<kIndexes>(tie_fields(default_value)))),
       ...);
    }(std::make_index_sequence<std::tuple_size_v<decltype(tie_fields(sample))>>());
  } else if constexpr (requires { typename T::mapped_type; }) {
    const auto& [key, value] = *sample.begin();
    expect_equal_fields(value, decoded.at(key), {});
  } else if constexpr (requires { tie_fields(sample.front()); }) {
    expect_equal_fields(sample.at(0), decoded.at(0), {});
  } else {
    EXPECT_TRUE(sample != default_value) << "the sample does not set this field";
    EXPECT_TRUE(sample == decoded) << "the codec does not preserve this field";
  }
}

RaceBatch make_sample_batch() {
  const RaceOptions options{.mode = ModeKind::Battle, .rules = RuleSet::Wild, .hide_boards = true};
  const Player player{PlayerId{7}, "maple", true, 3};
  const std::vector<Event> events{{RaceTime(5), 1, Action::Fire, 2}};
  const ResumeState resume_state{{4, 9}, RaceTime(60)};
  const Standing standing{.player = player,
                          .place = 2,
                          .game = {make_board({{2, 0, 0}, {0, 4, 0}, {0, 0, 8}}), 11, 12, 13, 3},
                          .time = RaceTime(0),
                          .sort_key = -14,
                          .left = true,
                          .is_active = true,
                          .was_interrupted = true,
                          .aborted_race = true};
  const RaceSnapshot snapshot{.id = {1},
                              .options = options,
                              .log = events,
                              .standings = {standing},
                              .ended = false,
                              .resume_state = resume_state,
                              .called_off = AbortKind::Void,
                              .taken_at = WallTime(std::chrono::seconds(18))};
  return {.opened = {{.id = {2},
                      .seed = {3},
                      .options = options,
                      .racers = {player},
                      .prepared_at = WallTime(std::chrono::seconds(15))}},
          .chunks = {{{4}, 16, events, resume_state, true}},
          .checkpoints = {snapshot},
          .closed = {snapshot},
          .rooms = {{RoomId{17}, {"state", RaceId{5}}}}};
}

TEST(BatchCodec, ARoundTripPreservesEveryField) {
  const RaceBatch sample = make_sample_batch();
  expect_equal_fields(sample, decode_batch(encode_batch(sample)).value(), {});
}

TEST(BatchCodec, AnInvalidFieldIsRejected) {
  pb::SpooledBatch message = encode_batch(make_sample_batch());
  message.mutable_closed(0)->mutable_standings(0)->set_board("xy");
  EXPECT_FALSE(decode_batch(message));
}

}  // namespace
}  // namespace race2048::server
