// The real server with a full disk or a locked or read-only database, and the admin commands.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <sys/mount.h>

#include "server/store/engine/sql.h"
#include "server/store/engine/sqlite.h"
#include "tests/bot_pool/bot_pool.h"
#include "tests/e2e/support/programs.h"
#include "tests/support/temp_dir.h"

namespace race2048 {
namespace {

using Save = client::RaceOutcome::SaveState;
using testing::ElementsAre;
using testing::HasSubstr;

class Storage : public testing::Test {
 protected:
  ~Storage() override {
    server_.reset();
    umount2(data_.get_path().c_str(), MNT_DETACH);
  }

  void start_server() { server_ = std::make_unique<DedicatedServer>(data_.get_path()); }
  ProcessResult run_admin_command(const Command& arguments) {
    return run_command(get_server_command() + arguments + Command{"--data-dir", data_.get_path()});
  }

  // Runs one short race, and returns its save status once that is no longer Pending.
  Save run_race(BotPool::Member& member) {
    const uint32_t before = member.get_session().get_race_generation();
    member.bot.emplace(member.get_session(), BotLevel{.depth = 2, .moves_per_second = 10}, 1);
    bot_pool_.run_until([&] {
      return member.get_session().get_race_generation() > before &&
             !member.get_session().is_racing();
    });
    member.bot.reset();
    bot_pool_.run_until(
        [&] { return member.get_session().get_own_outcome()->save_state != Save::Pending; });
    return member.get_session().get_own_outcome()->save_state;
  }

  BotPool::Member& add_player(const std::string& name) {
    return bot_pool_.add_bot(name, name, {.size = 3, .goal = 64});
  }
  static nlohmann::json get_leaderboard_entries() {
    return run_cli_json({"leaderboard", "--size", "3", "--goal", "64"}).at("entries");
  }

  void expect_recovery_from_fault(const std::function<void()>& inject_fault,
                                  const std::function<void()>& clear_fault, const char* cause) {
    start_server();
    BotPool::Member& maple = add_player("maple");
    inject_fault();
    EXPECT_EQ(run_race(maple), Save::Delayed);
    EXPECT_TRUE(maple.get_session().is_saving_failing());
    EXPECT_THAT(run_admin_command({"health"}).error, HasSubstr("cannot be written"));
    clear_fault();
    bot_pool_.run_until([&] {
      return maple.get_session().get_own_outcome()->save_state == Save::Saved &&
             !maple.get_session().is_saving_failing();
    });
    EXPECT_EQ(run_admin_command({"health"}).exit_code, 0);
    EXPECT_THAT(get_column(get_leaderboard_entries(), "name"), ElementsAre("maple"));
    EXPECT_THAT(server_->process.stop().error,
                testing::AllOf(HasSubstr(cause), HasSubstr("can be written again")));
  }

  TempDir data_;
  TempDir other_directory_;
  std::unique_ptr<DedicatedServer> server_;
  BotPool bot_pool_{{}};
};

TEST_F(Storage, OnAFullDiskPlayGoesOnAndTheResultLandsLater) {
  ASSERT_EQ(mount("tmpfs", data_.get_path().c_str(), "tmpfs", 0, "size=2m"), 0);
  expect_recovery_from_fault([&] { write_file(data_ / "filler", std::string(4 << 20, 'x')); },
                             [&] { std::filesystem::remove(data_ / "filler"); }, "full");
}

TEST_F(Storage, WhileAnotherProgramLocksTheDatabasePlayGoesOnAndTheResultLandsLater) {
  std::unique_ptr<server::Database> other;
  expect_recovery_from_fault(
      [&] {
        other = server::attach_sqlite(data_ / "race2048.db", server::OpenMode::ReadWrite);
        other->begin_transaction(server::Access::Write);
      },
      [&] { other.reset(); }, "locked");
}

TEST_F(Storage, AKilledServerComesBackToItsRaceThoughTheDatabaseIsLocked) {
  start_server();
  client::Session& maple = bot_pool_.add_bot("maple", "room", {}, 1).get_session();
  bot_pool_.run_until(
      [&] { return maple.is_racing() && maple.get_race()->get_lanes()[0].moves > 3; });
  server_->process.stop(SIGKILL);
  const auto other = server::attach_sqlite(data_ / "race2048.db", server::OpenMode::ReadWrite);
  server::execute_sql(*other, "BEGIN IMMEDIATE");
  start_server();
  bot_pool_.run_until(
      [&] { return maple.is_saving_failing() && maple.get_race()->get_lanes()[0].moves > 8; });
  server::execute_sql(*other, "ROLLBACK");
  bot_pool_.run_until([&] { return !maple.is_saving_failing(); });
  EXPECT_EQ(server_->process.stop().exit_code, 0);
}

TEST_F(Storage, ADatabaseThatIsRefusedAfterACrashKeepsItsLogToo) {
  start_server();
  add_player("maple");
  const std::string file = data_ / "race2048.db";
  server::execute_sql(*server::attach_sqlite(file, server::OpenMode::ReadWrite),
                      "PRAGMA user_version = 99");
  server_->process.stop(SIGKILL);
  const std::string before = read_file(file) + read_file(file + "-wal");
  EXPECT_THAT(run_admin_command({}).error, HasSubstr("newer"));
  EXPECT_TRUE(read_file(file) + read_file(file + "-wal") == before);
}

TEST_F(Storage, AReadOnlyDatabaseIsRefusedAndLeftAlone) {
  start_server();
  server_.reset();
  const std::string file = data_ / "race2048.db";
  const std::string before = read_file(file);
  run_or_throw({"mount", "--bind", "-o", "ro", file, file});
  const ProcessResult exit = run_admin_command({});
  umount2(file.c_str(), MNT_DETACH);
  EXPECT_EQ(exit.exit_code, 1);
  EXPECT_THAT(exit.error, HasSubstr("read-only"));
  EXPECT_EQ(read_file(file), before);
}

TEST_F(Storage, ABackupOfARunningServerIsRestoredOnceItHasStoppedAndWhatItReplacesIsKept) {
  start_server();
  run_race(add_player("maple"));
  const std::string copy = other_directory_ / "it's a copy.db";
  EXPECT_EQ(run_admin_command({"backup", copy}).exit_code, 0);
  EXPECT_THAT(run_admin_command({"backup", copy}).error, HasSubstr("exists already"));
  run_race(add_player("comet"));
  EXPECT_THAT(run_admin_command({"restore", copy}).error, HasSubstr("Stop it first"));

  server_->process.stop(SIGKILL);
  write_file(other_directory_ / "notes.txt", std::string(5000, 'x'));
  EXPECT_THAT(run_admin_command({"restore", other_directory_ / "notes.txt"}).error,
              HasSubstr("not a database"));
  EXPECT_THAT(run_admin_command({"restore", copy}).out, HasSubstr("replaced-1"));
  start_server();
  EXPECT_THAT(get_column(get_leaderboard_entries(), "name"), ElementsAre("maple"));
  server_.reset();
  server_ = std::make_unique<DedicatedServer>(data_ / "replaced-1");
  EXPECT_EQ(get_leaderboard_entries().size(), 2);
}

TEST_F(Storage, ABackupToStdoutIsRestoredFromStdinAndLeavesNoSpoolFile) {
  start_server();
  run_race(add_player("maple"));
  const ProcessResult backup = run_admin_command({"backup", "-"});
  ASSERT_EQ(backup.exit_code, 0);
  const Command to_full_disk{"sh", "-c", R"(exec "$@" >/dev/full)", "sh"};
  const Command backup_command{"backup", "-", "--data-dir", data_.get_path()};
  EXPECT_THAT(run_command(to_full_disk + get_server_command() + backup_command).error,
              HasSubstr("cannot write the whole backup"));
  server_.reset();

  const Command restore =
      get_server_command() + Command{"restore", "-", "--data-dir", other_directory_.get_path()};
  EXPECT_THAT(run_command(restore, "").error, HasSubstr("empty"));
  EXPECT_EQ(run_command(restore, backup.out.substr(0, backup.out.size() / 2)).exit_code, 1);
  EXPECT_EQ(run_command(restore, backup.out).exit_code, 0);
  for (const TempDir* directory : {&data_, &other_directory_}) {
    for (const auto& file : std::filesystem::directory_iterator(directory->get_path()))
      EXPECT_THAT(file.path().filename().string(), testing::Not(HasSubstr("spool")));
  }
  server_ = std::make_unique<DedicatedServer>(other_directory_.get_path());
  EXPECT_THAT(get_column(get_leaderboard_entries(), "name"), ElementsAre("maple"));
}

TEST_F(Storage, TheHealthCheckAsksTheServerOfItsDataDirectoryOnWhicheverPort) {
  const DedicatedServer on_default_ports(other_directory_.get_path());
  EXPECT_THAT(run_admin_command({"health"}).error, HasSubstr("No server is running"));
  for (const Command& options : {Command{"--port", "0"}, Command{"--port", "0", "--no-web"}}) {
    server_ = std::make_unique<DedicatedServer>(data_.get_path(), options);
    const ProcessResult healthy = run_admin_command({"health"});
    EXPECT_EQ(healthy.exit_code, 0);
    EXPECT_EQ(healthy.out, "ok\n");
    server_->process.stop(SIGKILL);
    const ProcessResult unhealthy = run_admin_command({"health"});
    EXPECT_EQ(unhealthy.exit_code, 1);
    EXPECT_THAT(unhealthy.error, HasSubstr("does not answer"));
  }
}

TEST_F(Storage, TheHostsToolsWorkThroughARunningServerAndWithoutOne) {
  EXPECT_THAT(run_admin_command({"bans"}).error, HasSubstr("no server's data"));
  start_server();
  BotPool::Member& maple = add_player("maple");
  run_race(maple);
  EXPECT_EQ(run_admin_command({"rename", "MAPLE", "=oak"}).exit_code, 0);
  EXPECT_THAT(get_column(run_cli_json({"player", "=oak"}).at("games"), "mode"),
              ElementsAre("sprint"));

  client::BlockingClient laptop({});
  const auto sign_in = [&](bool claim) {
    return laptop.send_request([&](const auto& callback) {
      laptop.get_session().sign_in(Identity({7}), "=oak", false, callback, claim);
    });
  };
  EXPECT_FALSE(sign_in(true));
  const std::string claims = run_admin_command({"claims"}).out;
  EXPECT_EQ(run_admin_command({"approve", claims.substr(claims.find('\n') + 1, 6)}).exit_code, 0);
  EXPECT_EQ(sign_in(false)->signed_in().player().id(), maple.get_session().get_player_id());

  EXPECT_EQ(
      run_admin_command({"strike", get_leaderboard_entries().at(0).at("result").dump()}).exit_code,
      0);
  EXPECT_TRUE(get_leaderboard_entries().empty());
  EXPECT_THAT(run_admin_command({"ban", "nobody"}).error, HasSubstr("no such player"));
  EXPECT_EQ(run_admin_command({"ban", "=oak"}).exit_code, 0);
  Status alive;
  while (alive) alive = laptop.wait_for_update();
  EXPECT_THAT(alive.error().message, HasSubstr("banned"));

  server_.reset();
  EXPECT_THAT(run_admin_command({"bans"}).out, HasSubstr("=oak"));
  EXPECT_EQ(run_admin_command({"unban", "=oak"}).exit_code, 0);
  EXPECT_EQ(run_admin_command({"bans"}).out, "name\n");
}

TEST_F(Storage, AConfigFileSetsTheServerUpAndAFlagOverrulesIt) {
  write_file(data_ / "server.toml", "name = 'den'\nport = 4000\ndiscovery = false\n");
  server_ = std::make_unique<DedicatedServer>(data_.get_path(), Command{"--discovery"});
  const auto found = run_cli_json({"discover"}).at("servers").at(0);
  EXPECT_EQ(found.at("name"), "den");
  EXPECT_EQ(found.at("port"), 4000);
  write_file(other_directory_ / "wrong.toml", "\nport = 'eighty'\n");
  EXPECT_THAT(run_admin_command({"--config", other_directory_ / "wrong.toml"}).error,
              HasSubstr("wrong.toml, line 2, port: "));
}

}  // namespace
}  // namespace race2048
