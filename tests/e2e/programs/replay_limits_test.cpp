// The CLI on oversized and long replay files, with 256 MB of address space.
#include <gmock/gmock.h>

#include "shared/replay/limits.h"
#include "tests/e2e/support/programs.h"
#include "tests/support/replay_builder.h"
#include "tests/support/temp_dir.h"

namespace race2048 {
namespace {

using testing::HasSubstr;

// A sanitizer reserves terabytes of address space, so those builds run shorter games with no cap.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr bool kCapsMemory = false;
#else
constexpr bool kCapsMemory = true;
#endif

class ReplayLimits : public testing::Test {
 protected:
  Command make_replay_command(const std::string& subcommand, const std::string& contents) const {
    EXPECT_LE(contents.size(), limits::kMaxReplayBytes);
    write_file(directory_ / "race.r2048", contents);
    return (kCapsMemory ? Command{"prlimit", "--as=256000000"} : Command()) + get_cli_command() +
           Command{"replay", subcommand, directory_ / "race.r2048"};
  }

  void expect_refusal(const std::string& payload, const std::string& limit) const {
    const ProcessResult result =
        run_command(make_replay_command("verify", wrap_replay_payload(payload)));
    EXPECT_EQ(result.exit_code, 1);
    EXPECT_THAT(result.error, HasSubstr("exceeds the limit of " + limit));
  }

  // Encodes `contents` as the length-delimited field `number`.
  static std::string encode_field(int number, const std::string& contents) {
    pb::Replay message;
    message.set_race_id(contents);
    std::string field = message.SerializeAsString();
    field[0] = static_cast<char>(number << 3 | 2);
    return field;
  }

  TempDir directory_;
};

TEST_F(ReplayLimits, MillionsOfElementsInAnyRepeatedFieldAreRefused) {
  const std::string valid = make_replay({}, {}).SerializeAsString();
  const auto repeat_empty_field = [](char tag) { return repeat_bytes({tag, '\0'}, 8000000); };
  const std::string varints = repeat_bytes("\x01", 16000000);
  expect_refusal(valid + repeat_empty_field('\x2A'), "256 KB");                   // standings
  expect_refusal(valid + encode_field(2, repeat_empty_field('\x1A')), "256 KB");  // racers
  expect_refusal(valid + encode_field(5, encode_field(8, varints)), "256 KB");    // scores
  expect_refusal(valid + encode_field(4, encode_field(5, varints)), "256 KB");    // sequence
  expect_refusal(valid + encode_field(4, repeat_empty_field('\x7A')), "256 KB");  // unknown
  expect_refusal(valid + encode_field(4, encode_field(1, varints)), "2010000 events");
}

TEST_F(ReplayLimits, AMillionStonesForAFullRoomAreRefused) {
  constexpr int kEventCount = 1000000;
  pb::Replay replay = make_replay({.mode = ModeKind::Battle}, {}, limits::kMaxRoomPlayers);
  pb::EventLog& log = *replay.mutable_log();
  log.Clear();
  log.mutable_delay_ms()->Resize(kEventCount, 0);
  log.mutable_seat()->Resize(kEventCount, 0);
  log.mutable_action()->Resize(kEventCount, pb::ACTION_SHOWER);
  expect_refusal(replay.SerializeAsString(), "512 incoming stones");
}

TEST_F(ReplayLimits, TheLongestPracticeGameVerifies) {
  constexpr RaceOptions kOptions{.mode = ModeKind::Solo, .size = 8, .practice = true};
  std::vector<Event> events = generate_moves(kOptions, kCapsMemory ? 1999000 : 5000);
  events.insert(events.end(), 1000, {.action = Action::Undo});
  const ProcessResult result =
      run_command(make_replay_command("verify", write_replay(make_replay(kOptions, events))));
  EXPECT_EQ(result.error, "");
  EXPECT_THAT(result.out, HasSubstr("all " + std::to_string(events.size() + 1) + " events"));
}

TEST_F(ReplayLimits, ShowStreamsALongGameInEachFormat) {
  constexpr RaceOptions kOptions{.mode = ModeKind::Timed, .size = 8, .no_limits = true};
  const std::vector<Event> events = generate_moves(kOptions, kCapsMemory ? 500000 : 5000);
  const Command command = make_replay_command("show", write_replay(make_replay(kOptions, events)));
  for (const std::string format : {"table", "csv", "json"}) {
    // Each row but the last has a board with seven separators.
    const std::string separator_count =
        run_or_throw(Command{"bash", "-o", "pipefail", "-c", R"("$@" | tr -cd / | wc -c)", "-"} +
                     command + Command{"--format", format});
    EXPECT_EQ(std::stoul(separator_count), 7 * (events.size() + 1)) << format;
  }
}

}  // namespace
}  // namespace race2048
