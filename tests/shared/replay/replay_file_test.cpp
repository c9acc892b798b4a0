// The required fields and the limits of a replay file.
#include "shared/replay/replay_file.h"

#include <gmock/gmock.h>

#include "shared/replay/limits.h"
#include "tests/support/replay_builder.h"

namespace race2048 {
namespace {

using testing::HasSubstr;

constexpr RaceOptions kBattleOptions{.mode = ModeKind::Battle};

std::string get_replay_error(const std::string& payload) {
  const auto replay = read_replay(wrap_replay_payload(payload));
  return replay ? "" : replay.error().message;
}

std::string get_replay_error(const pb::Replay& replay) {
  return get_replay_error(replay.SerializeAsString());
}

TEST(ReplayFile, AMissingOrInvalidFieldIsNamed) {
  const pb::Replay valid = make_replay({}, generate_moves({}, 5), 2);
  ASSERT_EQ(get_replay_error(valid), "");
  using Edit = void (*)(pb::Replay&);
  for (const auto& [field, edit] : std::vector<std::pair<std::string, Edit>>{
           {"race_id", [](pb::Replay& replay) { replay.clear_race_id(); }},
           {"race_id", [](pb::Replay& replay) { replay.set_race_id(std::string(17, 'r')); }},
           {"header.options", [](pb::Replay& replay) { replay.mutable_header()->clear_options(); }},
           {"header.seed", [](pb::Replay& replay) { replay.mutable_header()->clear_seed(); }},
           {"header.racers", [](pb::Replay& replay) { replay.mutable_header()->clear_racers(); }},
           {"header.racers",
            [](pb::Replay& replay) {
              replay.mutable_header()->mutable_options()->set_mode(pb::MODE_SOLO);
            }},
           {"header.racers.id",
            [](pb::Replay& replay) {
              replay.mutable_header()->mutable_racers(1)->clear_id();
              replay.mutable_standings(1)->mutable_player()->clear_id();
            }},
           {"standings.player.name",
            [](pb::Replay& replay) {
              replay.mutable_standings(1)->mutable_player()->set_name(" ");
            }},
       }) {
    pb::Replay edited = valid;
    edit(edited);
    EXPECT_THAT(get_replay_error(edited), HasSubstr("field " + field + " of"));
  }
}

TEST(ReplayFile, AnUnverifiedScoreChartIsDropped) {
  pb::Replay replay = make_replay({}, {});
  replay.mutable_standings(0)->add_scores(99999);
  EXPECT_EQ(read_replay(write_replay(replay)).value().results.standings(0).scores_size(), 0);
}

TEST(ReplayFile, AcceptsAFullRoomAndNoMore) {
  pb::Replay replay = make_replay({}, {}, limits::kMaxRoomPlayers);
  EXPECT_EQ(get_replay_error(replay), "");
  replay.add_standings();
  EXPECT_THAT(get_replay_error(replay), HasSubstr("limit of 64 racers"));
}

TEST(ReplayFile, AcceptsIncomingStonesUpToTheLimit) {
  for (const Event stone : {Event{.action = Action::Shower}, Event{{}, 0, Action::Fire, 1}}) {
    std::vector events(limits::kMaxIncomingStones, stone);
    EXPECT_EQ(get_replay_error(make_replay(kBattleOptions, events, 2)), "");
    events.push_back(stone);
    EXPECT_THAT(get_replay_error(make_replay(kBattleOptions, events, 2)),
                HasSubstr("limit of 512 incoming stones"));
  }
}

TEST(ReplayFile, CountsAColumnOverAllOfItsFields) {
  pb::Replay half;
  half.mutable_log()->mutable_target()->Resize(limits::kMaxReplayEvents / 2 + 1, 0);
  EXPECT_THAT(get_replay_error(repeat_bytes(half.SerializeAsString(), 2)),
              HasSubstr("limit of 2010000 events"));
}

TEST(ReplayFile, AcceptsUnpackedColumnsAndUnknownFields) {
  pb::Replay replay = make_replay({}, {});
  replay.mutable_log()->clear_action();
  const std::string log_with_unpacked_end_action = "\x22\x02\x18\x07";
  const std::string unknown_fields =
      "\x78\x01"
      "\x7D"
      "1234"
      "\x79"
      "12345678"
      "\x7A\x01"
      "1";
  EXPECT_EQ(
      get_replay_error(replay.SerializeAsString() + log_with_unpacked_end_action + unknown_fields),
      "");
}

TEST(ReplayFile, RejectsMalformedFields) {
  const std::string payload = make_replay({}, {}).SerializeAsString();
  // A group, a length past the end, and a truncated varint.
  for (const char* suffix : {"{|", "\x22\x05\x18", "\x78\x80"})
    EXPECT_THAT(get_replay_error(payload + suffix), HasSubstr("cut short or altered"));
}

}  // namespace
}  // namespace race2048
