#include <gmock/gmock.h>

#include "server/store/engine/backup.h"
#include "server/store/engine/sql.h"
#include "server/store/engine/sqlite.h"
#include "server/store/engine/worker.h"
#include "server/store/spool/spool_recovery.h"
#include "server/store/tables/races.h"
#include "shared/wire/convert.h"
#include "tests/support/store_client.h"
#include "tests/support/temp_dir.h"

namespace race2048::server {
namespace {

class SpoolRecovery : public testing::Test, public StoreClient {
 protected:
  SpoolRecovery() {
    store = std::make_unique<Store>(open_sqlite(file_).value());
    server_id_ = store->get_server_id();
    racers_ = {get_or_create_player("maple"), get_or_create_player("comet")};
  }
  void TearDown() override { store.reset(); }

  Spool open_spool() const {
    return {spool_path_, server_id_, [] { return Status(); }};
  }

  RecoveredState recover() {
    Spool spool = open_spool();
    return recover_state(*store, spool).value();
  }

  // A race in room `room` that a stop has paused with `log`.
  RaceBatch make_paused_race(uint32_t room, const std::vector<Event>& log) const {
    RaceBatch batch = make_race_batch(racers_, 9);
    batch.closed[0].ended = false;
    batch.closed[0].log = log;
    pb::StoredRoom state;
    state.mutable_room()->set_id(room);
    *state.mutable_room()->add_members()->mutable_player() = to_player_message(racers_[0]);
    *state.mutable_room()->mutable_options() = to_proto(kTimed);
    batch.rooms[RoomId{room}] = {state.SerializeAsString(), batch.opened[0].id};
    return batch;
  }

  void expect_rejection() {
    EXPECT_TRUE(recover().unsaved_batch->is_empty());
    EXPECT_THAT(read_leaderboard_rows(), testing::IsEmpty());
    EXPECT_FALSE(has_spooled_batch(spool_path_));
    EXPECT_TRUE(has_spooled_batch(spool_path_.string() + ".rejected-1"));
  }

  TempDir directory_;
  std::filesystem::path file_ = directory_ / "race2048.db";
  std::filesystem::path spool_path_ = directory_ / kSpoolFile;
  std::string server_id_;
  std::vector<Player> racers_;
};

TEST_F(SpoolRecovery, ASpooledResultIsStoredAndTheSpoolIsCleared) {
  ASSERT_TRUE(open_spool().write_batch(make_race_batch(racers_, 100)));
  EXPECT_TRUE(recover().unsaved_batch->is_empty());
  EXPECT_THAT(read_leaderboard_rows(), testing::ElementsAre("1 maple 100", "2 comet 99"));
  EXPECT_FALSE(has_spooled_batch(spool_path_));
}

TEST_F(SpoolRecovery, WhileTheDatabaseIsLockedRoomsAreRecoveredAsIfTheBatchWereStored) {
  const Event leave{RaceTime(5), 0, Action::Leave};
  std::vector<RaceBatch> stored;
  for (uint32_t room = 1; room <= 4; ++room) {
    stored.push_back(make_paused_race(room, {}));
    ASSERT_TRUE(write_races(stored.back()));
  }
  // Room 1 is unchanged, 2 has played on, 3 has finished its race, 4 has closed, and 5 is new.
  RaceBatch batch = make_paused_race(5, {leave});
  batch.closed.push_back(stored[1].closed[0]);
  batch.closed.back().log = {leave};
  batch.closed.push_back(stored[2].closed[0]);
  batch.closed.back().ended = true;
  batch.rooms[RoomId{3}] = {stored[2].rooms.begin()->second.state};
  batch.rooms[RoomId{4}] = {};
  ASSERT_TRUE(open_spool().write_batch(batch));

  const auto list_log_sizes = [](const RecoveredState& state) {
    std::map<uint32_t, std::optional<size_t>> sizes;
    for (const SavedRoom& room : state.rooms)
      sizes[room.state.room().id()] =
          room.race.transform([](const SavedRace& race) { return race.log.size(); });
    return sizes;
  };
  const std::map<uint32_t, std::optional<size_t>> expected{
      {1, 0}, {2, 1}, {3, std::nullopt}, {5, 1}};
  {
    const auto other = attach_sqlite(file_, OpenMode::ReadWrite);
    const Transaction lock(*other, Access::Write);
    const RecoveredState state = recover();
    EXPECT_EQ(state.unsaved_batch->closed.size(), 3);
    EXPECT_EQ(list_log_sizes(state), expected);
  }
  EXPECT_EQ(list_log_sizes(recover()), expected);
}

TEST_F(SpoolRecovery, ADamagedSpoolIsSetAside) {
  ASSERT_TRUE(open_spool().write_batch(make_race_batch(racers_, 100)));
  std::string contents = read_file(spool_path_);
  contents.at(contents.find("maple")) ^= 1;
  write_file(spool_path_, contents);
  expect_rejection();
}

TEST_F(SpoolRecovery, AnotherDatabasesSpoolIsKeptUntilThatDatabaseIsOpened) {
  ASSERT_TRUE(open_spool().write_batch(make_race_batch(racers_, 100)));
  server_id_ = "another id";
  EXPECT_TRUE(recover().unsaved_batch->is_empty());
  EXPECT_THAT(read_leaderboard_rows(), testing::IsEmpty());
  ASSERT_TRUE(open_spool().write_batch(make_race_batch(racers_, 7)));

  server_id_ = store->get_server_id();
  EXPECT_TRUE(recover().unsaved_batch->is_empty());
  EXPECT_THAT(read_leaderboard_rows(), testing::ElementsAre("1 maple 100", "2 comet 99"));
  EXPECT_EQ(open_spool().read_batch(), nullptr);
  server_id_ = "another id";
  EXPECT_NE(open_spool().read_batch().value(), nullptr);
}

TEST_F(SpoolRecovery, ASpoolWithAnUnknownRaceIsSetAside) {
  RaceBatch batch = make_race_batch(racers_, 100);
  batch.opened.clear();
  ASSERT_TRUE(open_spool().write_batch(batch));
  expect_rejection();
}

TEST_F(SpoolRecovery, ASpoolWithAnUnknownPlayerIsSetAside) {
  ASSERT_TRUE(open_spool().write_batch(make_race_batch({{PlayerId{99}, "otter"}}, 100)));
  expect_rejection();
}

TEST_F(SpoolRecovery, RestoreMovesTheSpoolWithTheDatabaseThatItReplaces) {
  ASSERT_TRUE(open_spool().write_batch(make_race_batch(racers_, 100)));
  store.reset();
  ASSERT_TRUE(back_up_database(file_, directory_ / "backup.db"));
  const auto replaced_directory = restore_database(directory_ / "backup.db", file_).value();
  EXPECT_FALSE(has_spooled_batch(spool_path_));
  EXPECT_TRUE(has_spooled_batch(replaced_directory / kSpoolFile));
}

QueryResult<void> wait_until_spooled(const QueryContext& /*context*/,
                                     const std::pair<WakeEvent*, std::filesystem::path>& request) {
  request.first->notify();
  const Instant deadline = Clock::now() + std::chrono::seconds(30);
  while (!has_spooled_batch(request.second) && Clock::now() < deadline)
    sleep_until(Clock::now() + Millis(10));
  EXPECT_TRUE(has_spooled_batch(request.second));
  return {};
}

TEST_F(SpoolRecovery, AStopSpoolsWhileTheDatabaseDoesNotRespondAndClearsAfterALateCommit) {
  WakeEvent query_started;
  StoreWorker worker(std::move(store), {.on_task_finished = [](auto) {}}, open_spool());
  worker.submit_task(make_task(wait_until_spooled, {&query_started, spool_path_}, {}));
  query_started.wait_until(kNever);
  worker.submit_task(make_task(server::write_races,
                               std::make_shared<RaceBatch>(make_race_batch(racers_, 100)), {}));
  ASSERT_TRUE(worker.stop());
  EXPECT_FALSE(has_spooled_batch(spool_path_));
  EXPECT_EQ(query_integer(*attach_sqlite(file_), "SELECT count(*) FROM results"), 2);
}

}  // namespace
}  // namespace race2048::server
