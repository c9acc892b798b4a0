#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "server/store/engine/sql.h"
#include "server/store/engine/sqlite.h"
#include "tests/e2e/support/programs.h"
#include "tests/support/temp_dir.h"

namespace race2048 {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

TEST(Programs, TwoBotsRaceAndTheirSavedResultsOutliveAKilledServer) {
  const TempDir data;
  auto server = std::make_unique<DedicatedServer>(data.get_path());
  const auto bot_command = [&](const std::string& name) {
    return Command{"bot",     "--name", name,     "--room", "Lunch",      "--players",    "2",
                   "--speed", "100",    "--goal", "128",    "--data-dir", data.get_path()};
  };
  Process first(get_cli_command() + bot_command("=maple") + Command{"--format", "JSON"});
  const auto standings = run_cli_json(bot_command("熊猫")).at("standings");
  EXPECT_EQ(nlohmann::json::parse(first.wait().out).at("standings"), standings);
  EXPECT_THAT(get_column(standings, "place"), ElementsAre("1", "2"));
  EXPECT_THAT(get_column(standings, "name"), UnorderedElementsAre("=maple", "熊猫"));

  server->process.stop(SIGKILL);
  server = std::make_unique<DedicatedServer>(data.get_path());
  const Command list{"leaderboard", "--list", "sprint", "--goal", "128"};
  const auto entries = run_cli_json(list + Command{"--bots", "--period", "all"}).at("entries");
  EXPECT_EQ(get_column(entries, "name"), get_column(standings, "name"));
  EXPECT_EQ(get_column(entries, "time_ms"), get_column(standings, "time_ms"));
  EXPECT_EQ(entries.at(0).at("replay").get<std::string>().size(), 32);
  EXPECT_TRUE(run_cli_json(list).at("entries").empty());
  EXPECT_THAT(run_or_throw(get_cli_command() + list + Command{"--bots", "--format", "csv"}),
              HasSubstr(",'=maple,"));
  EXPECT_EQ(server->process.stop().exit_code, 0);
}

TEST(Programs, ABotFollowsAnInviteIntoAPrivateRoomAndPlaysASeries) {
  const TempDir data;
  const DedicatedServer server(data.get_path());
  const Command bot_command =
      get_cli_command() + Command{"bot",      "--speed", "10",         "--races",      "2",
                                  "--format", "json",    "--data-dir", data.get_path()};
  Process owner(Command{"sh", "-c", R"(exec "$@" 2>&1)", "-"} + bot_command +
                Command{"--name", "maple", "--private", "--series", "2", "--players", "2", "--size",
                        "3", "--goal", "64"});
  const std::string invite_line = owner.wait_for_line("whose code is");
  EXPECT_TRUE(run_cli_json({"rooms"}).at("rooms").empty());
  const std::string out = run_or_throw(
      bot_command + Command{"--name", "comet", "--server",
                            "localhost/r/" + invite_line.substr(invite_line.size() - 7, 6)});
  const auto series = nlohmann::json::parse(out.substr(out.rfind("{\"series\""))).at("series");
  EXPECT_EQ(series.at(0).at("points").get<int>() + series.at(1).at("points").get<int>(), 6);
  EXPECT_EQ(owner.wait().exit_code, 0);
  EXPECT_EQ(run_cli_json({"player", "Comet"}).at("games").size(), 2);
  EXPECT_TRUE(run_cli_json({"leaderboard", "--list", "rating"}).at("entries").empty());
}

TEST(Programs, ABotThatFindsNoRoomOpensOneWithItsSeries) {
  const TempDir data;
  const DedicatedServer server(data.get_path());
  const std::string out = run_or_throw(
      get_cli_command() + Command{"bot", "--name", "maple", "--series", "2", "--races", "2",
                                  "--size", "3", "--goal", "64", "--speed", "10", "--add-bot",
                                  "expert", "--format", "json", "--data-dir", data.get_path()});
  EXPECT_THAT(out, HasSubstr("{\"series\""));
}

TEST(Programs, AReplayOfARaceAgainstAHouseBotIsFetchedShownAndVerified) {
  const TempDir data;
  const DedicatedServer server(data.get_path());
  const auto standings =
      run_cli_json({"bot", "--name", "maple", "--room", "r", "--size", "3", "--goal", "64",
                    "--level", "expert", "--add-bot", "expert", "--data-dir", data.get_path()});
  const std::string id = run_cli_json({"leaderboard", "--size", "3", "--goal", "64", "--bots"})
                             .at("entries")
                             .at(0)
                             .at("replay");
  const std::string file = data / "race.r2048";
  run_or_throw(get_cli_command() + Command{"replay", "get", id, "--output", file});
  EXPECT_EQ(run_cli_json({"replay", "verify", file}), standings);
  EXPECT_EQ(run_cli_json({"replay", "show", file}).at("events").back().at("action"), "end");

  const auto get_error = [](const Command& arguments) {
    return run_command(get_cli_command() + Command{"replay"} + arguments).error;
  };
  EXPECT_THAT(get_error({"get", id, "--output", file}), HasSubstr("exists already"));
  EXPECT_THAT(get_error({"get", std::string(32, '0'), "--output", data / "other"}),
              HasSubstr("no finished game"));
  EXPECT_THAT(get_error({"verify", file, "--seed-hash", "00"}), HasSubstr("does not match"));
  std::filesystem::resize_file(file, 50);
  EXPECT_THAT(get_error({"verify", file}), HasSubstr("cut short"));
  std::filesystem::resize_file(file, uintmax_t{1} << 30);
  EXPECT_THAT(get_error({"show", file}), HasSubstr("larger than"));
}

TEST(Programs, SelfplayGivesTheSameGamesForTheSameSeed) {
  const auto run_selfplay = [](const char* seed) {
    return run_cli_json({"selfplay", "--level", "medium", "--games", "20", "--seed", seed});
  };
  EXPECT_EQ(run_selfplay("7").at("mean_score"), run_selfplay("7").at("mean_score"));
  EXPECT_NE(run_selfplay("7").at("mean_score"), run_selfplay("8").at("mean_score"));
  EXPECT_GT(run_selfplay("7").at("reached").at("256"), run_selfplay("7").at("reached").at("2048"));
}

TEST(Programs, AFailedSaveAtShutdownReportsTheLostRaces) {
  const TempDir data;
  DedicatedServer server(data.get_path());
  const auto blocking_client = connect_as("maple", server.address);
  blocking_client->get_session().open_room("room", {}, {});
  ASSERT_TRUE(blocking_client->send_request(
      [&](const auto& callback) { blocking_client->get_session().start_race(callback); }));
  const auto other = server::attach_sqlite(data / "race2048.db", server::OpenMode::ReadWrite);
  server::execute_sql(*other, "BEGIN IMMEDIATE");
  // A directory in its place makes the spool file unwritable too.
  std::filesystem::remove(data / "pending-writes");
  std::filesystem::create_directory(data / "pending-writes");
  const ProcessResult exit = server.process.stop();
  EXPECT_EQ(exit.exit_code, 1);
  EXPECT_THAT(exit.error, HasSubstr("the latest play in 1 race is lost"));
}

TEST(Programs, WithNoDisplayPlayStartsTheDedicatedServerAndSaysHowToJoin) {
  // A checkout whose build directory already contains the executables.
  const TempDir checkout;
  namespace fs = std::filesystem;
  fs::copy(RACE2048_SOURCE_DIR "/scripts", checkout / "scripts", fs::copy_options::recursive);
  fs::create_directories(checkout / "build/server");
  fs::create_directory_symlink(RACE2048_BIN_DIR, checkout / "build/server/bin");
  write_mock_program(checkout / "g++", "echo 16.2.0");
  write_mock_program(checkout / "cmake", "echo cmake version 4.4.0");
  VirtualLan lan(1);
  Process play(lan.attach_machine("headless", 7) +
               Command{"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "CXX",
                       "PATH=" + checkout.get_path().string() + ":/usr/bin:/bin",
                       checkout / "scripts/play", "--host", "--data-dir", checkout / "data"});
  EXPECT_THAT(play.wait_for_line("from another machine"), testing::EndsWith(" 10.20.1.7"));
  EXPECT_TRUE(run_cli_json({"rooms", "--server", "10.20.1.7"}).at("rooms").empty());
}

TEST(Programs, RoomsListsWhatPlayersHaveOpened) {
  const TempDir data;
  const DedicatedServer server(data.get_path(), {"--port", "0", "--no-discovery"});
  const auto blocking_client = connect_as("maple", server.address);
  ASSERT_TRUE(blocking_client->send_request([&](const auto& callback) {
    blocking_client->get_session().open_room("Top floor", {.mode = ModeKind::Timed, .size = 5},
                                             callback);
  }));
  EXPECT_EQ(
      run_cli_json({"rooms", "--server", " LocalHost:" + std::to_string(server.address.port)}),
      R"(
      {"rooms": [{"id": 1, "name": "Top floor", "players": 1, "racing": false, "mode": "timed",
                  "goal": null, "minutes": 3, "size": 5, "rules": "classic", "no_limits": false,
                  "spectators": 0, "locked": false}]}
      )"_json);
  EXPECT_TRUE(run_cli_json({"discover"}).at("servers").empty());
}

TEST(Programs, ASecondServerOnTheSameDataOrPortExitsAndSaysWhy) {
  const TempDir data;
  const DedicatedServer first(data.get_path());
  const ProcessResult same_data =
      run_command(get_server_command() + Command{"--data-dir", data.get_path(), "--port", "0"});
  EXPECT_EQ(same_data.exit_code, 1);
  EXPECT_THAT(same_data.error, testing::ContainsRegex("in use by race2048-server .process [0-9]+"));
  const ProcessResult same_port =
      run_command(get_server_command() + Command{"--data-dir", data / "other"});
  EXPECT_EQ(same_port.exit_code, 1);
  EXPECT_THAT(same_port.error, HasSubstr("port 20480"));
}

TEST(Programs, AnalyzeAnswersGoodLinesAndNamesBadOnes) {
  const std::string input =
      "\xEF\xBB\xBF"
      "2 2 4 0/0 0 0 0/0 0 0 0/0 0 0 8\r\n\n3 0 0/0 0 0/0 0 0\n" +
      std::string(100000, '2') + "\n2 4 2/4 2 4/2 4 2";
  const ProcessResult exit =
      run_command(get_cli_command() + Command{"analyze", "--format", "json"}, input);
  EXPECT_EQ(exit.exit_code, 1);
  EXPECT_THAT(exit.error, HasSubstr("line 3: row 1, cell 1"));
  EXPECT_THAT(exit.error, HasSubstr("line 4: a line can be at most"));

  const size_t split = exit.out.find('\n');
  const auto first = nlohmann::json::parse(exit.out.substr(0, split));
  EXPECT_EQ(first.at("moves").size(), 4);
  EXPECT_EQ(first.at("moves").at("left").at("board"), "4 4 0 0/0 0 0 0/0 0 0 0/8 0 0 0");
  EXPECT_EQ(first.at("moves").at("left").at("points"), 4);
  EXPECT_TRUE(first.at("moves").contains(first.at("best").get<std::string>()));
  EXPECT_TRUE(nlohmann::json::parse(exit.out.substr(split)).at("best").is_null());
}

TEST(Programs, LoadCommandReportsNoIgnoredMovesOrDroppedClients) {
  const TempDir data;
  const DedicatedServer server(data.get_path(), {"--max-moves-per-second", "100000"});
  const auto statistics = run_cli_json(
      {"load", "--players", "8", "--rate", "0", "--seconds", "1", "--data-dir", data.get_path()});
  EXPECT_GT(statistics.at("moves_per_s"), 0);
  EXPECT_EQ(statistics.at("ignored"), 0);
  EXPECT_EQ(statistics.at("dropped"), 0);
}

TEST(Programs, BadArgumentsFailWithTheCauseOnStderrAndNothingOnStdout) {
  const TempDir data;
  const Command data_dir_option{"--data-dir", data.get_path()};
  const Command bot_command = get_cli_command() + Command{"bot", "--name", "a", "--room", "b"};
  for (const auto& [command, cause] : std::vector<std::pair<Command, std::string>>{
           {get_cli_command() + Command{"rooms"}, "No game is running at 127.0.0.1"},
           {get_cli_command() + Command{"rooms", "--server", "den:x"}, "port"},
           {get_cli_command() + Command{"rooms", "--format", "xml"}, "table|json|csv"},
           {get_cli_command() + Command{"leaderboard", "--goal", "100"},
            "128, 256, 512, 1024 or 2048"},
           {get_cli_command() + Command{"load", "--players", "5"}, "multiple of 4"},
           {bot_command + Command{"--speed", "nan"}, "--speed"},
           {get_cli_command() + Command{"leaderboard", "--limit", "0"}, "from 1 to 1000000000"},
           {bot_command + Command{"--size", "7"}, "3, 4, 5, 6 or 8"},
           {get_server_command() + Command{"--port", "65536"}, "--port"},
           {get_server_command() + Command{"--bind", "nowhere"}, "must be an IP address"},
           {get_server_command() + Command{"--name", "a\x1b"}, "printable"},
       }) {
    const ProcessResult exit = run_command(command + data_dir_option);
    EXPECT_NE(exit.exit_code, 0) << cause;
    EXPECT_THAT(exit.error, HasSubstr(cause));
    EXPECT_EQ(exit.out, "");
  }
}

}  // namespace
}  // namespace race2048
