// Real servers that share a real PostgreSQL.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "shared/wire/convert.h"
#include "tests/bot_pool/bot_pool.h"
#include "tests/e2e/support/programs.h"
#include "tests/support/databases.h"

namespace race2048 {
namespace {

using Save = client::RaceOutcome::SaveState;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr RaceOptions kShortRace{.size = 3, .goal = 64};
constexpr BotLevel kRacerBot{.depth = 2, .moves_per_second = 9};

class SeveralServers : public testing::Test {
 protected:
  struct ServerInstance {
    TempDir data;
    std::optional<DedicatedServer> server;
    std::optional<BotPool> bot_pool;
  };

  void start_instance(ServerInstance& instance, const Command& machine = {}) {
    const std::string port = &instance == &east_ ? "20481" : "20482";
    instance.server.emplace(instance.data.get_path(), Command{"--port", port, "--database", url_},
                            machine);
    if (!instance.bot_pool) instance.bot_pool.emplace(instance.server->address);
  }

  void run_until(const std::function<bool()>& predicate) {
    east_.bot_pool->run_until([&] {
      if (west_.bot_pool) west_.bot_pool->process_events();
      return predicate();
    });
  }

  // Returns true once `member`'s first race is saved. Stops its bot when that race ends.
  static bool is_saved(BotPool::Member& member) {
    const client::RaceOutcome* outcome = member.get_session().get_own_outcome();
    if (outcome != nullptr) member.bot.reset();
    return outcome != nullptr && outcome->save_state == Save::Saved;
  }

  static nlohmann::json get_leaderboard_entries(const ServerInstance& instance,
                                                const Command& list) {
    return run_cli_json(
               Command{"leaderboard", "--server", format_address(instance.server->address)} + list)
        .at("entries");
  }

  static ProcessResult run_admin_command(const ServerInstance& instance, const Command& arguments) {
    return run_command(get_server_command() + arguments +
                       Command{"--data-dir", instance.data.get_path()});
  }

  PostgresServer postgres_;
  std::string url_ = postgres_.create_database();
  ServerInstance east_;
  ServerInstance west_;
};

TEST_F(SeveralServers, OnePlayerRacesOnBothThroughADatabaseCrashAndEachRaceCountsOnce) {
  start_instance(east_);
  start_instance(west_);
  std::vector<BotPool::Member*> racers;
  for (ServerInstance* instance : {&east_, &west_}) {
    for (const char* name : {"maple", "comet"})
      racers.push_back(&instance->bot_pool->add_bot(name, "room", kShortRace, 2, kRacerBot));
  }
  const auto holds_for_all = [&](const std::function<bool(BotPool::Member&)>& condition) {
    return std::ranges::count_if(racers,
                                 [&](BotPool::Member* racer) { return condition(*racer); }) == 4;
  };
  run_until([&] {
    return holds_for_all([](BotPool::Member& racer) { return racer.get_session().is_racing(); });
  });
  postgres_.stop(SIGQUIT);
  run_until([&] {
    return holds_for_all([](BotPool::Member& racer) {
      return !is_saved(racer) && racer.get_session().get_own_outcome() != nullptr &&
             racer.get_session().get_own_outcome()->save_state == Save::Delayed;
    });
  });
  postgres_.start();
  run_until([&] { return holds_for_all(is_saved); });

  EXPECT_EQ(postgres_.run_sql(url_, "SELECT name, games FROM players ORDER BY name"),
            "comet|2\nmaple|2\n");
  const Command list{"--size", "3", "--goal", "64"};
  EXPECT_EQ(get_leaderboard_entries(east_, list).size(), 2);
  EXPECT_EQ(get_leaderboard_entries(east_, list), get_leaderboard_entries(west_, list));
  const ProcessResult exit = east_.server->process.stop();
  EXPECT_EQ(exit.exit_code, 0);
  EXPECT_THAT(exit.error, HasSubstr("can be written again"));
  EXPECT_THAT(exit.out + exit.error, Not(HasSubstr(PostgresServer::kPassword)));
}

TEST_F(SeveralServers, AKilledServerGetsItsOwnRaceBackAndABanOnAnotherReachesIt) {
  start_instance(east_);
  client::Session& maple =
      east_.bot_pool->add_bot("maple", "room", {.goal = 2048}, 1, kRacerBot).get_session();
  run_until([&] { return maple.is_racing() && maple.get_race()->get_lanes()[0].moves > 8; });
  east_.server->process.stop(SIGKILL);
  start_instance(west_);
  EXPECT_THAT(run_cli_json({"rooms", "--server", "127.0.0.1:20482"}).at("rooms"), ElementsAre());
  start_instance(east_);
  run_until([&] { return maple.is_racing() && maple.get_race()->get_start_time() > Millis(0); });

  EXPECT_EQ(run_admin_command(west_, {"ban", "maple"}).exit_code, 0);
  const client::RemoteSession& remote = east_.bot_pool->get_members().front().remote_session;
  run_until([&] { return remote.get_error().has_value(); });
  EXPECT_THAT(remote.get_error().value(), HasSubstr("banned"));
}

TEST_F(SeveralServers, AResultOnOneUpdatesTheLeaderboardThatIsWatchedOnTheOther) {
  start_instance(east_);
  start_instance(west_);
  client::Session& viewer = west_.bot_pool->add_bot("viewer", "room").get_session();
  pb::GetLeaderboard query;
  *query.mutable_options() = to_proto(kShortRace);
  query.set_watch(true);
  bool answered = false;
  viewer.request_leaderboard(query, [&](const pb::Response& /*response*/) { answered = true; });
  run_until([&] { return answered; });
  east_.bot_pool->add_bot("maple", "room", kShortRace, 1, kRacerBot);
  run_until([&] { return viewer.get_leaderboard_version() > 0; });
  EXPECT_THAT(get_column(get_leaderboard_entries(west_, {"--size", "3", "--goal", "64"}), "name"),
              ElementsAre("maple"));
}

TEST_F(SeveralServers, TheDayIsTheDatabasesWhateverTheServersTimeZones) {
  postgres_.run_sql(url_, "ALTER DATABASE test1 SET timezone = 'Etc/GMT-14'");
  // west_ is 26 hours behind east_, so their local dates always differ.
  start_instance(east_, {"env", "TZ=AAA-14"});
  start_instance(west_, {"env", "TZ=BBB+12", "PGTZ=Etc/GMT+12"});
  BotPool::Member& maple = east_.bot_pool->add_bot("maple", "room", kShortRace, 1, kRacerBot);
  run_until([&] { return is_saved(maple); });
  EXPECT_EQ(postgres_.run_sql(url_, R"(SELECT count(*) FROM bests JOIN results ON result = id
      WHERE period = to_char(to_timestamp(played_at), 'YYYY-MM-DD'))"),
            "1\n");
  const Command today{"--size", "3", "--goal", "64", "--period", "today"};
  EXPECT_EQ(get_leaderboard_entries(east_, today), get_leaderboard_entries(west_, today));
}

TEST_F(SeveralServers, OneCommandMovesAServerWithItsResultsAndItsRunningRace) {
  east_.server.emplace(east_.data.get_path(), Command{"--port", "20481"});
  east_.bot_pool.emplace(east_.server->address);
  BotPool::Member& comet = east_.bot_pool->add_bot("comet", "first", kShortRace, 1, kRacerBot);
  client::Session& maple =
      east_.bot_pool->add_bot("maple", "second", {.goal = 2048}, 1, kRacerBot).get_session();
  run_until([&] { return is_saved(comet) && maple.is_racing(); });
  const Command list{"--size", "3", "--goal", "64"};
  const nlohmann::json before = get_leaderboard_entries(east_, list);
  EXPECT_THAT(run_admin_command(east_, {"move", "--database", url_}).error,
              HasSubstr("Stop it first"));
  east_.server->process.stop(SIGKILL);

  EXPECT_THAT(run_admin_command(east_, {"move", "--database", url_}).out,
              HasSubstr("2 players and 1 result "));
  for (const Command& sqlite_command : {Command{"ban", "maple"}, Command{"backup", "copy.db"}})
    EXPECT_THAT(run_admin_command(east_, sqlite_command).error,
                HasSubstr("--database is not given"));
  start_instance(east_);
  start_instance(west_);
  run_until([&] { return maple.is_racing() && maple.get_race()->get_start_time() > Millis(0); });
  EXPECT_EQ(get_leaderboard_entries(west_, list), before);
  EXPECT_THAT(run_admin_command(east_, {"backup", "copy.db", "--database", url_}).error,
              HasSubstr("pg_dump"));
}

TEST_F(SeveralServers, ErrorMessagesNeverContainThePassword) {
  const std::string wrong_password_url = postgres_.get_url("test1", "hunter2");
  const std::string config = east_.data / "typed.toml";
  const auto expect_error_without_password = [&](const Command& arguments, const char* cause) {
    const ProcessResult exit = run_admin_command(east_, arguments);
    EXPECT_NE(exit.exit_code, 0);
    EXPECT_THAT(exit.error, HasSubstr(cause));
    EXPECT_THAT(exit.out + exit.error, Not(HasSubstr("hunter2")));
  };
  expect_error_without_password({"--database", wrong_password_url},
                                "password authentication failed");
  expect_error_without_password({"--database", "postgresql://racer:hunter2@127.0.0.1:1/x"},
                                "refused");
  expect_error_without_password({"--database", "postgresql://racer:x@hunter2@127.0.0.1/x"}, "%40");
  expect_error_without_password({"--databse", wrong_password_url}, "--databse");
  expect_error_without_password({"--database", "host=db", "password=hunter2"}, "postgresql://");
  expect_error_without_password({"move", wrong_password_url}, "not expected");
  expect_error_without_password({"move", "racer:hunter2@db/races"}, "not expected");
  expect_error_without_password({"-phunter2"}, "not expected");
  EXPECT_FALSE(std::filesystem::exists(east_.data / "server-id"));
  expect_error_without_password({"--config", wrong_password_url}, "Cannot");
  for (const std::string& line :
       {"database = " + wrong_password_url, "database: " + wrong_password_url, wrong_password_url,
        std::string("password hunter2"), "database = \"" + wrong_password_url,
        "databse = \"" + wrong_password_url + '"'}) {
    write_file(config, line);
    expect_error_without_password({"--config", config}, "line 1");
  }
}

TEST(Linking, OnlyTheDedicatedServerLinksLibpq) {
  EXPECT_THAT(run_or_throw(Command{"ldd"} + get_server_command()),
              testing::AllOf(HasSubstr("libsqlite3"), HasSubstr("libpq")));
  EXPECT_THAT(run_or_throw(Command{"ldd"} + get_cli_command()), Not(HasSubstr("libpq")));
  if (!std::filesystem::exists(get_game_command()[0])) return;
  EXPECT_THAT(run_or_throw(Command{"ldd"} + get_game_command()), Not(HasSubstr("libpq")));
}

}  // namespace
}  // namespace race2048
