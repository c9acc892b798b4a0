// The CLI's standard input and output: unreadable, mis-encoded, full, or long.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "server/store/engine/sqlite.h"
#include "shared/report/table_stream.h"
#include "tests/e2e/support/programs.h"
#include "tests/support/store_client.h"
#include "tests/support/temp_dir.h"

namespace race2048 {
namespace {

using testing::HasSubstr;

constexpr const char* kBoardLine = "2 2 4/0 0 0/0 0 8";

ProcessResult run_redirected_cli(const Command& arguments, const std::string& redirection,
                                 const std::string& input = "") {
  return run_command(
      Command{"sh", "-c", R"(exec "$@" )" + redirection, "-"} + get_cli_command() + arguments,
      input);
}

TEST(CliStreams, EveryCommandReportsAFullStandardOutputOnce) {
  const TempDir data;
  const DedicatedServer server(data.get_path());
  const auto player = connect_as("maple", server.address);
  const std::string replay = RACE2048_SOURCE_DIR "/tests/fixtures/format-1.r2048";
  for (const Command& arguments :
       std::vector<Command>{{"analyze"},
                            {"analyze", "--format", "csv"},
                            {"replay", "verify", replay},
                            {"replay", "show", replay},
                            {"selfplay", "--level", "easy", "--games", "1"},
                            {"discover"},
                            {"rooms"},
                            {"leaderboard"},
                            {"player", "maple"},
                            {"--help"},
                            {"--version"}}) {
    const ProcessResult result = run_redirected_cli(arguments, ">/dev/full", kBoardLine);
    EXPECT_EQ(result.exit_code, 1) << arguments[0];
    EXPECT_EQ(result.error,
              "race2048-cli: Cannot write to standard output: No space left on device.\n")
        << arguments[0];
  }
}

TEST(CliStreams, ADirectoryAsInputIsNamed) {
  const TempDir directory;
  const std::string path = directory.get_path();
  for (const Command& arguments :
       {Command{"analyze"}, Command{"replay", "verify", path}, Command{"replay", "show", path}}) {
    const ProcessResult result = run_redirected_cli(arguments, "<" + path);
    EXPECT_EQ(result.exit_code, 1);
    EXPECT_THAT(result.error, HasSubstr("Is a directory"));
  }
}

TEST(CliStreams, AnalyzeNamesUtf16AndCrLineEnds) {
  const std::string line = kBoardLine;
  std::string utf16;
  for (const char character : line + "\r\n" + line + "\r\n") utf16 += {character, '\0'};
  std::string long_cr_text;
  while (long_cr_text.size() < 10000) long_cr_text += line + '\r';
  for (const auto& [input, cause] : std::vector<std::pair<std::string, std::string>>{
           {"\xFF\xFE" + utf16, "UTF-16"},
           {'\0' + utf16, "UTF-16"},
           {line + '\r' + line + '\r', "line ends are CR"},
           {long_cr_text, "line ends are CR"}}) {
    const ProcessResult result = run_command(get_cli_command() + Command{"analyze"}, input);
    EXPECT_EQ(result.exit_code, 1);
    EXPECT_THAT(result.error, HasSubstr(cause));
    EXPECT_EQ(result.out, "");
  }
}

TEST(CliStreams, ALeaderboardLongerThanOneChunkIsComplete) {
  constexpr size_t kPlayerCount = TableStream::kChunkRows + 50;
  const TempDir data;
  {
    server::StoreClient client{
        std::make_unique<server::Store>(std::move(*server::open_sqlite(data / "race2048.db")))};
    std::vector<server::Player> racers;
    for (size_t index = 1; index <= kPlayerCount; ++index) {
      racers.push_back(client.get_or_create_player("player " + std::to_string(index)));
      if (racers.size() < 50) continue;
      ASSERT_TRUE(client.write_races(
          server::StoreClient::make_race_batch(std::exchange(racers, {}), 100000 - index)));
    }
  }
  const DedicatedServer server(data.get_path());
  const Command arguments{"leaderboard", "--list", "timed"};
  const auto entries = run_cli_json(arguments).at("entries");
  ASSERT_EQ(entries.size(), kPlayerCount);
  EXPECT_EQ(entries.back().at("rank"), kPlayerCount);
  EXPECT_EQ(std::ranges::count(run_or_throw(get_cli_command() + arguments), '\n'),
            kPlayerCount + 1);
}

}  // namespace
}  // namespace race2048
