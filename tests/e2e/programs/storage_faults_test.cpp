// The real server is stopped or started while it cannot write, or loses its files.
#include <boost/asio/read.hpp>
#include <boost/asio/write.hpp>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <sys/mount.h>

#include <format>

#include "client/net/local_server.h"
#include "server/store/engine/sqlite.h"
#include "shared/net/asio.h"
#include "tests/bot_pool/bot_pool.h"
#include "tests/e2e/support/programs.h"
#include "tests/support/databases.h"

namespace race2048 {
namespace {

using SaveState = client::RaceOutcome::SaveState;
using testing::HasSubstr;

class StorageFaults : public testing::Test {
 protected:
  ~StorageFaults() override {
    server_.reset();
    umount2(data_.get_path().c_str(), MNT_DETACH);
  }

  void start_server(const Command& arguments = {}) { server_.emplace(data_.get_path(), arguments); }
  ProcessResult run_server_command(const Command& arguments) {
    return run_command(get_server_command() + arguments + Command{"--data-dir", data_.get_path()});
  }

  void mount_small_disk() const {
    ASSERT_EQ(mount("tmpfs", data_.get_path().c_str(), "tmpfs", 0, "size=2m"), 0);
  }
  void fill_disk() const {
    std::ofstream(data_ / "filler", std::ios::app) << std::string(4 << 20, 'x');
  }

  static std::string get_health_response() {
    asio::io_context io;
    Tcp::socket socket(io);
    socket.connect({asio::ip::address_v4::loopback(), kDefaultWebPort});
    asio::write(socket, asio::buffer(std::string_view(
                            "GET /healthz HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\r\n")));
    std::string response;
    IoError ignored_error;
    asio::read(socket, asio::dynamic_buffer(response), ignored_error);
    return response;
  }

  void wait_for_health_status(const std::string& status) {
    bot_pool_.run_until([&] { return get_health_response().starts_with("HTTP/1.1 " + status); });
  }

  BotPool::Member& add_racer() {
    return bot_pool_.add_bot("maple", "room", {.size = 3, .goal = 64});
  }

  // Returns the race's save status once that is no longer Pending.
  SaveState run_race(BotPool::Member& member) {
    client::Session& session = member.get_session();
    member.bot.emplace(session, BotLevel{.depth = 2, .moves_per_second = 10}, 1);
    bot_pool_.run_until([&] { return session.get_own_outcome() != nullptr; });
    member.bot.reset();
    bot_pool_.run_until(
        [&] { return session.get_own_outcome()->save_state != SaveState::Pending; });
    return session.get_own_outcome()->save_state;
  }

  static size_t count_leaderboard_entries() {
    return run_cli_json({"leaderboard", "--size", "3", "--goal", "64"}).at("entries").size();
  }

  TempDir data_;
  TempDir other_directory_;
  std::optional<DedicatedServer> server_;
  BotPool bot_pool_{{}};
};

TEST_F(StorageFaults, AResultSurvivesRestartsOnAFullDiskAndIsStoredOnceThereIsSpace) {
  mount_small_disk();
  start_server();
  BotPool::Member& maple = add_racer();
  fill_disk();
  ASSERT_EQ(run_race(maple), SaveState::Delayed);
  for (int restart = 0; restart < 2; ++restart) {
    const ProcessResult exit = server_->process.stop();
    EXPECT_EQ(exit.exit_code, 0);
    EXPECT_THAT(exit.error, HasSubstr("is kept in pending-writes"));
    fill_disk();
    start_server();
    wait_for_health_status("503");
  }
  std::filesystem::remove(data_ / "filler");
  wait_for_health_status("200");
  EXPECT_EQ(count_leaderboard_entries(), 1);
  EXPECT_EQ(run_cli_json({"rooms"}).at("rooms").size(), 1);
  EXPECT_EQ(run_server_command({"backup", other_directory_ / "backup.db"}).exit_code, 0);
}

TEST_F(StorageFaults, AServerStartedOnAFullDiskServesItsDataNamesTheCauseAndStartsNoGame) {
  mount_small_disk();
  start_server();
  connect_as("maple", server_->address);
  server_.reset();
  fill_disk();
  EXPECT_EQ(run_server_command({"backup", other_directory_ / "backup.db"}).exit_code, 0);
  start_server();
  wait_for_health_status("503");
  EXPECT_THAT(get_health_response(), HasSubstr("the disk is full"));
  const auto maple = connect_as("maple", server_->address);
  const auto play_solo = [&] {
    return maple->send_request(
        [&](const auto& callback) { maple->get_session().play_solo({}, callback); });
  };
  EXPECT_FALSE(play_solo());
  std::filesystem::remove(data_ / "filler");
  EXPECT_TRUE(play_solo());
  EXPECT_THAT(server_->process.stop().error, HasSubstr("disk is full"));
}

TEST_F(StorageFaults, ARunningRaceSurvivesAStopAndAStartWhileTheDatabaseIsLocked) {
  start_server();
  client::Session& maple = bot_pool_.add_bot("maple", "room", {}, 1).get_session();
  auto other = server::attach_sqlite(data_ / "race2048.db", server::OpenMode::ReadWrite);
  other->begin_transaction(server::Access::Write);
  const auto get_move_count = [&] {
    return maple.is_racing() ? maple.get_race()->get_lanes()[0].moves : 0;
  };
  bot_pool_.run_until([&] { return get_move_count() > 8; });
  EXPECT_EQ(server_->process.stop().exit_code, 0);
  start_server();
  bot_pool_.run_until(
      [&] { return maple.is_racing() && maple.get_race()->get_start_time() > Millis(0); });
  EXPECT_GT(get_move_count(), 3);
  wait_for_health_status("503");
  other.reset();
  wait_for_health_status("200");
}

TEST_F(StorageFaults, ADeletedDataDirectoryIsWrittenAndLockedAgainAndSurvivesAKill) {
  start_server();
  BotPool::Member& maple = add_racer();
  std::error_code ignored_error;  // The server may recreate a file at once.
  std::filesystem::remove_all(data_.get_path(), ignored_error);
  ASSERT_EQ(run_race(maple), SaveState::Saved);
  EXPECT_EQ(run_server_command({"health"}).exit_code, 0);
  // The worker checkpoints before it runs the health command's query.
  std::filesystem::copy_file(data_ / "race2048.db", other_directory_ / "copy.db");
  EXPECT_EQ(server::query_integer(*server::attach_sqlite(other_directory_ / "copy.db"),
                                  "SELECT count(*) FROM results"),
            1);
  const std::string backup = other_directory_ / "backup.db";
  ASSERT_EQ(run_server_command({"backup", backup}).exit_code, 0);

  // A stopped process cannot rewrite its files.
  kill(server_->process.get_id(), SIGSTOP);
  std::filesystem::remove(data_ / "server.lock");
  EXPECT_THAT(run_server_command({"restore", backup}).error, HasSubstr("in use"));
  EXPECT_THAT(run_server_command({"--port", "0"}).error, HasSubstr("in use"));
  EXPECT_THAT(server_->process.stop(SIGKILL).error, HasSubstr("written again"));
  start_server();
  EXPECT_EQ(count_leaderboard_entries(), 1);
}

TEST_F(StorageFaults, ABackupFailsUntilADeletedWriteAheadLogIsWrittenAgain) {
  start_server();
  connect_as("maple", server_->address);
  const Command backup{"backup", other_directory_ / "backup.db"};
  kill(server_->process.get_id(), SIGSTOP);
  std::filesystem::remove(data_ / "race2048.db-wal");
  EXPECT_THAT(run_server_command(backup).error, HasSubstr("no write-ahead log"));
  kill(server_->process.get_id(), SIGCONT);
  bot_pool_.run_until([&] { return std::filesystem::exists(data_ / "race2048.db-wal"); });
  ASSERT_EQ(run_server_command(backup).exit_code, 0);
  EXPECT_EQ(server::query_string(*server::attach_sqlite(backup[1]), "SELECT name FROM players"),
            "maple");
}

TEST_F(StorageFaults, AnIdleServerWhoseDatabaseIsReplacedIsUnhealthy) {
  start_server();
  ASSERT_EQ(run_server_command({"backup", data_ / "backup.db"}).exit_code, 0);
  std::filesystem::rename(data_ / "backup.db", data_ / "race2048.db");
  wait_for_health_status("503");
  EXPECT_THAT(get_health_response(), HasSubstr("replaced"));
}

TEST_F(StorageFaults, WithoutPostgresAnIdleServerIsUnhealthyAndAStopKeepsTheWaitingResult) {
  PostgresServer postgres;
  const Command database{"--database", postgres.create_database()};
  start_server(database);
  postgres.stop(SIGINT);
  wait_for_health_status("503");
  postgres.start();
  wait_for_health_status("200");

  BotPool::Member& maple = add_racer();
  postgres.stop(SIGINT);
  std::filesystem::remove(data_ / "server-id");
  ASSERT_EQ(run_race(maple), SaveState::Delayed);
  EXPECT_EQ(server_->process.stop().exit_code, 0);
  postgres.start();
  start_server(database);
  EXPECT_EQ(count_leaderboard_entries(), 1);
  server_.reset();
}

TEST_F(StorageFaults, AfterMoveNeitherTheServerNorAWindowServesTheStaleFile) {
  PostgresServer postgres;
  start_server();
  server_.reset();
  ASSERT_EQ(run_server_command({"move", "--database", postgres.create_database()}).exit_code, 0);
  const ProcessResult exit = run_server_command({});
  EXPECT_EQ(exit.exit_code, 1);
  EXPECT_THAT(exit.error, HasSubstr("--database is not given"));
  EXPECT_THAT(client::LocalServer(data_.get_path()).open().error().message,
              HasSubstr("moved to PostgreSQL"));
}

TEST(StorageOnPostgres, APeerThatLosesPowerInATransactionReleasesItsLockBeforeTheLockTimeout) {
  PostgresServer postgres({"-c", "listen_addresses=127.0.0.1"});
  const auto survivor = open_postgres(postgres.create_database(), 's');
  const auto peer = open_postgres(
      std::format("postgresql://racer:{}@127.0.0.1/test1", PostgresServer::kPassword), 'p');
  peer->begin_transaction(server::Access::Write);
  // libpq sends this much without a sync message, so the idle-in-transaction timeout does not run.
  server::execute_sql(*peer, "SELECT length(?)", std::string(200000, 'x'));
  while (server::query_integer(*survivor, "SELECT count(*) FROM pg_locks WHERE classid = 2048") ==
         0) {
  }
  run_or_throw({"nft", R"(
      add table ip power_loss
      add chain ip power_loss in { type filter hook input priority 0; }
      add rule ip power_loss in tcp dport 5432 drop)"});
  EXPECT_NO_THROW(server::Transaction(*survivor, server::Access::Write).commit());
  run_or_throw({"nft", "delete table ip power_loss"});
}

TEST(BansCommand, ListsMoreThanOnePageWithAndWithoutARunningServer) {
  const TempDir data;
  server::execute_sql(*server::open_sqlite(data / "race2048.db").value(), R"(
      WITH RECURSIVE numbers (n) AS (SELECT 1 UNION SELECT n + 1 FROM numbers WHERE n < 101)
      INSERT INTO players (public_key, uid, name, name_key, created_at, banned_at)
      SELECT randomblob(32), randomblob(16), 'p' || n, 'p' || n, 0, 1 FROM numbers)");
  const Command bans = get_server_command() + Command{"bans", "--data-dir", data.get_path()};
  const std::string table = run_or_throw(bans);
  for (int number = 1; number <= 101; ++number)
    EXPECT_THAT(table, HasSubstr(std::format("\np{}\n", number)));
  const DedicatedServer server(data.get_path());
  EXPECT_EQ(run_or_throw(bans), table);
}

TEST(WebPort, OneThatBrowsersRefuseIsReplacedUnlessAProxyIsConfigured) {
  const TempDir data;
  DedicatedServer direct(data / "direct", {"--web-port", "10080"});
  EXPECT_THAT(direct.process.stop().error,
              HasSubstr("Browsers refuse port 10080, so the web port is 2050."));
  DedicatedServer proxied(data / "proxied",
                          {"--web-port", "10080", "--trusted-proxy", "127.0.0.1"});
  EXPECT_EQ(proxied.process.stop().error, "");
}

}  // namespace
}  // namespace race2048
