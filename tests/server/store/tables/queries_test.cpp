// Name skeletons, the list of bans, and the cost of replay downloads and solo summaries.
#include <gmock/gmock.h>

#include <ranges>

#include "server/store/confusables.h"
#include "server/store/session_state.h"
#include "server/store/tables/host_actions.h"
#include "server/store/tables/races.h"
#include "server/store/tables/replays.h"
#include "server/store/tables/solo_games.h"
#include "shared/replay/event_log.h"
#include "shared/replay/replay_file.h"
#include "shared/wire/limits.h"
#include "tests/support/databases.h"
#include "tests/support/store_client.h"

namespace race2048::server {
namespace {

class StoreQueries : public testing::Test, public StoreClient {
 protected:
  StoreQueries() {
    auto database = TestDatabase().open();
    database_ = database.get();
    store = std::make_unique<Store>(std::move(database));
  }

  // Its log takes three bytes for each event.
  std::string write_long_race(size_t event_count) {
    RaceBatch batch = make_race_batch({get_or_create_player("maple")}, 9);
    for (uint32_t index = 0; index < event_count; ++index)
      batch.closed[0].log.push_back({RaceTime(index), 0, static_cast<Action>(index % 7 % 4)});
    EXPECT_TRUE(write_races(batch));
    return to_string(batch.closed[0].id);
  }

  pb::ReplayPiece read_piece(const std::string& race_id, size_t offset) {
    pb::GetReplay request;
    request.set_race_id(race_id);
    request.set_offset(offset);
    return read_replay_chunk({*database_, session_}, request).value();
  }

  Database* database_ = nullptr;
  SessionState session_;
};

TEST_F(StoreQueries, ConfusableNamesStayRefusedWhenSkeletonsAreFromAnotherIcuVersion) {
  get_or_create_player("maple");
  execute_sql(*database_, "UPDATE players SET look_key = 'other', look_version = 1");
  EXPECT_EQ(claim_name("key", "m\u0430ple").error().code(), pb::ERROR_NAME_TAKEN);
  EXPECT_TRUE(claim_name("key", "かえで"));

  while (store->get_background_work_deadline() != kNever) store->run_background_work();
  EXPECT_EQ(query_integer(*database_, "SELECT min(look_version) FROM players"),
            get_skeleton_version());
  EXPECT_EQ(claim_name("key", "mapIe").error().code(), pb::ERROR_NAME_TAKEN);
}

TEST_F(StoreQueries, BansArePagedWithEachNameOnce) {
  pb::HostCommand command;
  for (int number = 0; number <= 100; ++number) {
    command.set_ban(get_or_create_player(std::to_string(number)).name);
    ASSERT_TRUE(store->run_query(execute_host_command, command, WallTime()));
  }
  command.Clear();
  const pb::HostReport first = store->run_query(execute_host_command, command)->report;
  EXPECT_EQ(first.banned_size(), 100);
  EXPECT_EQ(first.banned(0), "100");
  EXPECT_TRUE(first.more_banned());
  command.set_banned_offset(100);
  const pb::HostReport second = store->run_query(execute_host_command, command)->report;
  EXPECT_THAT(second.banned(), testing::ElementsAre("0"));
  EXPECT_FALSE(second.more_banned());
}

TEST_F(StoreQueries, ConcurrentDownloadsBuildEachFileOnceAndBufferABoundedNumber) {
  std::vector<std::string> race_ids;
  std::vector<std::string> files;
  for (int count = 0; count < 40; ++count) {
    race_ids.push_back(write_long_race(count == 0 ? 400000 : 40000));
    files.push_back(read_piece(race_ids.back(), 0).bytes());
  }
  EXPECT_EQ(std::ranges::count(session_.downloads, "", &ReplayDownload::buffer), 8);
  // A file that was built again would have this name, and another checksum.
  execute_sql(*database_, "UPDATE players SET name = 'renamed'");
  while (!session_.downloads.empty()) {
    for (const auto& [race_id, file] : std::views::zip(race_ids, files)) {
      if (std::ranges::contains(session_.downloads, race_id, &ReplayDownload::race_id))
        file += read_piece(race_id, file.size()).bytes();
    }
  }
  for (const std::string& file : files) {
    pb::Replay replay;
    ASSERT_TRUE(replay.ParseFromString(file.substr(7, file.size() - 7 - 16)));
    EXPECT_EQ(replay.standings(0).player().name(), "maple");
    EXPECT_TRUE(write_replay(replay) == file);
  }
}

TEST_F(StoreQueries, ADownloadServesAnyOffset) {
  const std::string race_id = write_long_race(400000);
  std::string file;
  while (file.size() < read_piece(race_id, 0).size())
    file += read_piece(race_id, file.size()).bytes();
  for (const size_t offset : {file.size() - 3, size_t{5}, file.size() - 150000, size_t{999999},
                              file.size(), size_t{77}}) {
    EXPECT_TRUE(read_piece(race_id, offset).bytes() ==
                file.substr(offset, limits::kReplayChunkBytes))
        << offset;
  }
  EXPECT_EQ(read_piece(race_id, file.size() + 9).bytes(), "");
}

TEST_F(StoreQueries, ASoloSummaryDoesNotReplayTheLog) {
  RaceBatch batch = make_race_batch({get_or_create_player("maple")}, 120, {.mode = ModeKind::Solo});
  batch.closed[0].ended = false;
  write_races(batch);
  execute_sql(*database_, "UPDATE races SET log = ?", Blob{"not a log"});
  pb::PeekSolo request;
  request.set_public_key("maple");
  EXPECT_EQ(store->run_query(read_solo_summary, request)->value().score(), 120);
}

TEST_F(StoreQueries, AResultIsDatedByTheDatabasesClockLessItsAge) {
  RaceBatch batch = make_race_batch({get_or_create_player("maple")}, 9);
  const auto to_wall_time = [](int seconds) { return WallTime(std::chrono::seconds(seconds)); };
  batch.closed[0].taken_at = to_wall_time(100);
  ASSERT_TRUE(server::write_races({*database_, session_, to_wall_time(900000), to_wall_time(130)},
                                  std::make_shared<RaceBatch>(batch)));
  EXPECT_EQ(read_leaderboard().entries(0).played_at(), 900000 - 30);
}

}  // namespace
}  // namespace race2048::server
