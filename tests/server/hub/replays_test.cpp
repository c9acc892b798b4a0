// Server bots, replays and ghosts, tested through client requests.
#include <gmock/gmock.h>

#include <format>

#include "client/model/ghost_result.h"
#include "client/model/playback.h"
#include "client/model/replay_download.h"
#include "tests/support/simulation.h"
#include "tests/support/temp_dir.h"

namespace race2048 {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

class Replays : public testing::Test {
 protected:
  client::RaceOutcome run_race(const std::string& options, std::initializer_list<int> levels) {
    maple_.request_error_code(std::format("set_options {{options {{{}}}}}", options));
    for (const int level : levels)
      maple_.request_error_code(std::format("add_bot {{level: {}}}", level));
    maple_.request_error_code("start_race {}");
    maple_.start_bot();
    simulation_.run_until([&] { return !maple_.session->is_racing(); });
    stopped_bots_.push_back(std::move(maple_.bot));
    return simulation_.run_until_saved(maple_);
  }

  Result<std::string> fetch_replay(const std::string& race_id) {
    std::optional<Result<std::string>> file;
    client::download_replay(*anonymous_client_.session, race_id,
                            [&](const Result<std::string>& fetched) { file = fetched; });
    simulation_.run_until([&] { return file.has_value(); });
    return file.value();
  }

  static pb::Replay parse_replay_payload(const std::string& file) {
    pb::Replay replay;
    EXPECT_TRUE(replay.ParseFromString(file.substr(7, file.size() - 7 - 16)));
    return replay;
  }

  Simulation simulation_;
  SimulatedClient& maple_ = simulation_.enter_room("maple");
  SimulatedClient& anonymous_client_ = simulation_.connect_with_handshake();
  std::vector<std::unique_ptr<client::BotPlayer>> stopped_bots_;
};

TEST_F(Replays, ServerBotsRaceEveryModeAndEachRaceVerifies) {
  run_race("goal: 128", {0, 1, 3, 3});
  for (const char* options :
       {"mode: MODE_TIMED minutes: 1 size: 8", "mode: MODE_SURVIVAL size: 3",
        "mode: MODE_KNOCKOUT rules: RULES_WILD", "mode: MODE_BATTLE hide_boards: true"}) {
    const client::RaceOutcome outcome = run_race(options, {});
    const auto replay = read_replay(*fetch_replay(outcome.results.race_id()));
    ASSERT_TRUE(replay) << replay.error().message;
    std::map<std::string, std::string> boards;
    for (const pb::Performance& standing : replay->results.standings()) {
      EXPECT_GT(standing.moves(), 10) << options;
      boards[standing.player().name()] = standing.board();
    }
    EXPECT_EQ(boards.size(), 5);
    EXPECT_NE(boards.at("Expert bot"), boards.at("Expert bot 2"));
  }
  EXPECT_EQ(simulation_.count_rows("players WHERE mu IS NOT NULL"), 0);
}

TEST_F(Replays, ServerBotsAreManagedByTheOwnerAndRemovedWithTheLastHuman) {
  SimulatedClient& comet = simulation_.enter_room("comet");
  EXPECT_EQ(comet.request_error_code("add_bot {}"), pb::ERROR_NOT_OWNER);
  EXPECT_EQ(maple_.request_error_code("add_bot {level: 4}"), pb::ERROR_INVALID_ARGUMENT);
  for (int count = 0; count < 62; ++count) maple_.request_error_code("add_bot {}");
  EXPECT_EQ(maple_.request_error_code("add_bot {}"), pb::ERROR_ROOM_FULL);
  maple_.request_error_code(
      std::format("kick {{player_id: {}}}", maple_.session->get_room()->members(5).player().id()));
  EXPECT_EQ(maple_.request_error_code("add_bot {}"), pb::ERROR_UNSPECIFIED);

  for (SimulatedClient* client : {&maple_, &comet})
    client->request_error_code("set_spectator {spectator: true}");
  simulation_.run_for(1s);
  EXPECT_FALSE(maple_.session->is_racing()) << "Bots start no race of their own.";
  maple_.request_error_code("start_race {}");
  maple_.leave_room();
  simulation_.run_for(10s);
  EXPECT_TRUE(comet.session->is_owner());
  comet.leave_room();
  simulation_.run_for(1s);
  EXPECT_EQ(
      simulation_.count_rows("rooms") + simulation_.count_rows("races WHERE ended_at IS NULL"), 0);
}

TEST_F(Replays, ACutAlteredOrOversizedFileGetsAClearError) {
  const std::string file = *fetch_replay(run_race("goal: 128", {2}).results.race_id());
  const auto get_error = [](const std::string& bytes) {
    const auto replay = read_replay(bytes);
    return replay ? "" : replay.error().message;
  };
  for (size_t size = 0; size < file.size(); ++size) {
    EXPECT_THAT(get_error(file.substr(0, size)),
                HasSubstr(size < 7 ? "not a Race 2048" : "cut short"));
    std::string altered = file;
    altered[size] ^= 4;
    EXPECT_NE(get_error(altered), "");
  }
  EXPECT_THAT(get_error(file + std::string(limits::kMaxReplayBytes, ' ')), HasSubstr("larger"));

  // Edits with a recomputed checksum must be detected too.
  const auto get_error_after_edit = [&](const std::function<void(pb::Replay&)>& change) {
    pb::Replay replay = parse_replay_payload(file);
    change(replay);
    return get_error(write_replay(replay));
  };
  EXPECT_EQ(get_error_after_edit([](pb::Replay&) {}), "");
  EXPECT_THAT(get_error_after_edit(
                  [](pb::Replay& replay) { replay.mutable_header()->mutable_seed()->at(0) ^= 1; }),
              HasSubstr("seal"));
  EXPECT_THAT(get_error_after_edit(
                  [](pb::Replay& replay) { replay.mutable_standings(0)->set_score(99999); }),
              HasSubstr("claimed"));
  EXPECT_THAT(
      get_error_after_edit([](pb::Replay& replay) { replay.mutable_standings(0)->set_time_ms(1); }),
      HasSubstr("claimed"));
  EXPECT_THAT(get_error_after_edit([](pb::Replay& replay) {
                replay.mutable_standings()->SwapElements(0, 1);
                replay.mutable_standings(0)->set_rank(1);
                replay.mutable_standings(1)->set_rank(2);
              }),
              HasSubstr("claimed"));
  EXPECT_THAT(
      get_error_after_edit([](pb::Replay& replay) { replay.mutable_standings()->RemoveLast(); }),
      HasSubstr("whole race"));
  EXPECT_THAT(get_error_after_edit([](pb::Replay& replay) {
                replay.mutable_log()->set_action(0, pb::ACTION_RESTART);
              }),
              HasSubstr("breaks the rules"));
  for (const pb::Action action :
       {pb::ACTION_FINISH, pb::ACTION_OUT, pb::ACTION_SHOWER, pb::ACTION_ROUND}) {
    EXPECT_THAT(get_error_after_edit(
                    [&](pb::Replay& replay) { replay.mutable_log()->set_action(0, action); }),
                HasSubstr("Event 1 of"));
  }
  for (const uint32_t delay :
       {0, 20000}) {  // Too fast for the limit, and too slow for the deadline.
    EXPECT_THAT(get_error_after_edit([&](pb::Replay& replay) {
                  std::ranges::fill(*replay.mutable_log()->mutable_delay_ms(), delay);
                }),
                HasSubstr("breaks the rules"));
  }
  EXPECT_THAT(get_error_after_edit([](pb::Replay& replay) {
                for (pb::Performance& claim : *replay.mutable_standings())
                  claim.mutable_player()->clear_bot();
              }),
              HasSubstr("claimed"));
}

TEST_F(Replays, ServerBotNamesAreReserved) {
  const auto sign_in = [&](const char* name) {
    return simulation_.connect_with_handshake().request_error_code(
        std::format("sign_in {{name: '{}' token: '{}'}}", name, std::string(32, 't')));
  };
  EXPECT_EQ(sign_in("expert BOT 2"), pb::ERROR_INVALID_ARGUMENT);
  EXPECT_EQ(sign_in("Expert botanist"), pb::ERROR_UNSPECIFIED);
}

TEST_F(Replays, OfAGameWhoseSeedIsSecretAreRefusedAsIsItsGhost) {
  const auto race_id = [&] {
    return maple_.get_received_messages(pb::ServerMessage::kRace).back().race().id();
  };
  maple_.request_error_code("play_solo {}");
  simulation_.run_for(1s);
  EXPECT_THAT(fetch_replay(race_id()).error().message, HasSubstr("no finished game"));
  maple_.request_error_code("play_daily {}");
  simulation_.run_until_saved(maple_);
  const std::string daily = race_id();
  EXPECT_THAT(fetch_replay(daily).error().message, HasSubstr("sealed"));
  EXPECT_EQ(maple_
                .send_request([&](const auto& callback) {
                  maple_.session->play_ghost(daily, maple_.session->get_player_id(), callback);
                })
                .error()
                .code(),
            pb::ERROR_SEALED);
  simulation_.wall_clock_offset = 48h;
  EXPECT_TRUE(read_replay(*fetch_replay(daily)));
}

TEST_F(Replays, AGhostThatIsRefusedCostsNobodyTheirPlaceInARoom) {
  EXPECT_EQ(maple_.request_error_code("play_ghost {race_id: '0123456789abcdef'}"),
            pb::ERROR_NO_RACE);
  EXPECT_EQ(simulation_.get_hub().get_rooms().get_public_room_count(), 1);
  EXPECT_FALSE(
      maple_.send_request([&](const auto& callback) { maple_.session->set_ready(true, callback); })
          .has_error());
}

TEST_F(Replays, OfALongSoloGameAreDownloadedInChunks) {
  maple_.request_error_code("play_solo {options {size: 8}}");
  maple_.start_bot({.depth = 1, .moves_per_second = 50});
  simulation_.run_until([&] { return maple_.get_own_lane().moves == 40000; });
  maple_.bot.reset();
  maple_.request_error_code("resign {}");
  const std::string file = *fetch_replay(simulation_.run_until_saved(maple_).results.race_id());
  EXPECT_GT(file.size(), limits::kReplayChunkBytes);
  EXPECT_LT(file.size(), 3.1 * 40000);
  const auto replay = std::make_shared<const Replay>(*read_replay(file));
  EXPECT_EQ(replay->results.standings(0).moves(), 40000);
  // The ghost is truncated to the race's 10-minute limit.
  EXPECT_NEAR(client::compute_ghost_result(replay, maple_.session->get_player_id()).moves(),
              50 * 600, 500);
}

TEST_F(Replays, AGhostsRaceHasItsTilesEvenABotsAndIsUnranked) {
  const client::RaceOutcome first = run_race("goal: 128", {3});
  const Replay replay = *read_replay(*fetch_replay(first.results.race_id()));
  const int64_t listed = simulation_.count_rows("results WHERE list IS NOT NULL");
  for (const Seat seat : {0, 1}) {
    maple_.send_request([&](const auto& callback) {
      maple_.session->play_ghost(replay.race_id, replay.racers[seat].id(), callback);
    });
    simulation_.run_for(3s);
    for (const PlayedMove& move : client::extract_moves(replay, seat)) {
      ASSERT_EQ(maple_.get_own_lane().board, move.board);
      maple_.session->submit_move(move.direction, simulation_.get_time());
      simulation_.run_for(100ms);
    }
    EXPECT_TRUE(read_replay(*fetch_replay(simulation_.run_until_saved(maple_).results.race_id())));
  }
  EXPECT_EQ(simulation_.count_rows("results WHERE list IS NOT NULL"), listed);
  EXPECT_EQ(maple_.request_error_code("open_room {name: 'x' options {ghost: GHOST_OF_BOT}}"),
            pb::ERROR_INVALID_ARGUMENT);
}

TEST_F(Replays, PlayBackTheSameWhetherByStepsOrByJumps) {
  const auto replay = std::make_shared<const Replay>(
      *read_replay(*fetch_replay(run_race("mode: MODE_BATTLE", {2}).results.race_id())));
  client::Playback stepped(replay, maple_.session->get_player_id());
  client::Playback jumped(replay, 0);
  for (uint32_t moves = 1; moves <= 150; ++moves) {
    stepped.seek_adjacent_move(true);
    ASSERT_EQ(stepped.get_view().get_lanes()[0].moves, moves);
    jumped.seek(jumped.get_duration());
    jumped.seek(stepped.get_time());
    ASSERT_EQ(jumped.get_view().get_lanes()[0].board, stepped.get_view().get_lanes()[0].board);
  }
  stepped.seek_adjacent_move(false);
  EXPECT_EQ(stepped.get_view().get_lanes()[0].moves, 149);
  jumped.seek(1h);
  EXPECT_EQ(jumped.get_view().get_seats_by_place().front(),
            replay->find_seat(replay->results.standings(0).player().id()));

  const std::vector<Millis> splits = client::compute_splits(*replay, 0);
  jumped.seek(splits.at(6) - 1ms);
  EXPECT_EQ(jumped.get_view().get_lanes()[0].board.get_highest_tile(), 32);
  jumped.seek(splits.at(6));
  EXPECT_EQ(jumped.get_view().get_lanes()[0].board.get_highest_tile(), 64);
}

}  // namespace
}  // namespace race2048
