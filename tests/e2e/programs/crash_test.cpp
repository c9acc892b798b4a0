// Stops, kills and partitions the real server while clients keep playing.
#include <gmock/gmock.h>

#include <format>
#include <map>
#include <print>
#include <random>

#include "server/store/engine/sqlite.h"
#include "tests/bot_pool/bot_pool.h"
#include "tests/e2e/support/programs.h"
#include "tests/support/stored_race.h"
#include "tests/support/temp_dir.h"

namespace race2048 {
namespace {

using client::RaceOutcome;

constexpr RaceOptions kLongRace{.mode = ModeKind::Timed, .size = 8, .minutes = 5};
constexpr BotLevel kFastBot{.depth = 1, .moves_per_second = 9};

const client::LaneView& get_own_lane(BotPool::Member& member) {
  const client::RaceView& race = *member.get_session().get_race();
  return race.get_lanes()[race.get_own_seat().value()];
}

void play_more_moves(BotPool& bot_pool, BotPool::Member& member, uint32_t moves) {
  bot_pool.run_until([&] { return member.get_session().is_racing(); });
  moves += get_own_lane(member).moves;
  bot_pool.run_until([&] { return get_own_lane(member).moves >= moves; });
}

// Bots of equal depth on the same tiles play identical games, unless a move is lost or duplicated.
void expect_identical_games(BotPool& bot_pool, BotPool::Member& first, BotPool::Member& second) {
  first.bot.reset();
  bot_pool.run_until([&] { return !first.get_session().get_race()->is_awaiting_answer(); });
  const client::LaneView target = get_own_lane(first);
  bot_pool.run_until([&] {
    if (get_own_lane(second).moves >= target.moves) second.bot.reset();
    return !second.bot && !second.get_session().get_race()->is_awaiting_answer();
  });
  EXPECT_EQ(get_own_lane(second).moves, target.moves);
  EXPECT_TRUE(get_own_lane(second).board == target.board);
}

TEST(Crashes, SigtermExitsCleanlyAndTheRaceGoesOnAfterARestart) {
  const TempDir data;
  auto server = std::make_unique<DedicatedServer>(data.get_path());
  BotPool bot_pool(server->address);
  BotPool::Member& fast = bot_pool.add_bot("fast", "room", kLongRace, 2, kFastBot);
  BotPool::Member& slow =
      bot_pool.add_bot("slow", "room", {}, 2, {.depth = 1, .moves_per_second = 6});
  play_more_moves(bot_pool, fast, 10);

  const ProcessResult exit = server->process.stop();
  EXPECT_EQ(exit.exit_code, 0);
  EXPECT_EQ(exit.error, "");
  bot_pool.run_until([&] { return fast.remote_session.get_interruption().has_value(); });
  EXPECT_EQ(fast.remote_session.get_interruption().value().reason,
            "The host has stopped the server.");
  server = std::make_unique<DedicatedServer>(data.get_path());
  play_more_moves(bot_pool, fast, 10);
  EXPECT_GT(fast.get_session().get_race()->get_start_time(), Millis(0));
  expect_identical_games(bot_pool, fast, slow);
}

TEST(Crashes, AStoppedProcessPausesTheRaceInsteadOfEndingIt) {
  const TempDir data;
  const DedicatedServer server(data.get_path());
  BotPool bot_pool(server.address);
  BotPool::Member& fast = bot_pool.add_bot("fast", "room", kLongRace, 2, kFastBot);
  BotPool::Member& slow =
      bot_pool.add_bot("slow", "room", {}, 2, {.depth = 1, .moves_per_second = 6});
  play_more_moves(bot_pool, fast, 10);

  kill(server.process.get_id(), SIGSTOP);
  bot_pool.run_until([&] { return fast.remote_session.get_interruption().has_value(); });
  kill(server.process.get_id(), SIGCONT);
  play_more_moves(bot_pool, fast, 10);
  EXPECT_TRUE(fast.get_session().get_race()->is_interrupted());
  expect_identical_games(bot_pool, fast, slow);
}

// RACE2048_KILLS sets the kill count, and RACE2048_KILL_PLAYERS the player count.
TEST(Crashes, AfterKillsAtAnyMomentEveryResultThatWasCalledSavedIsThereOnce) {
  const auto get_env_number = [](const char* name, int default_value) {
    const char* value = std::getenv(name);
    return value != nullptr ? std::stoi(value) : default_value;
  };
  const TempDir data;
  auto server = std::make_unique<DedicatedServer>(data.get_path());
  BotPool bot_pool(server->address);
  for (int count = 0; count < get_env_number("RACE2048_KILL_PLAYERS", 24); ++count) {
    // Move rates vary, so that race ends are spread over time.
    bot_pool.add_bot(std::format("player {}", count), std::format("room {}", count / 2),
                     {.goal = 128, .no_limits = true}, 2,
                     {.depth = 1, .moves_per_second = 20.0 + count % 40});
  }

  std::map<std::string, pb::Results> saved;
  const auto record_saved_results = [&] {
    for (BotPool::Member& member : bot_pool.get_members()) {
      const RaceOutcome* outcome = member.get_session().get_own_outcome();
      if (outcome != nullptr && outcome->save_state == RaceOutcome::SaveState::Saved)
        saved.try_emplace(outcome->results.race_id(), outcome->results);
    }
  };
  const auto are_all_online = [&] {
    return std::ranges::all_of(bot_pool.get_members(), [](BotPool::Member& member) {
      return member.get_session().is_online();
    });
  };
  std::mt19937 random(2048);
  Millis max_clock_rollback{};
  const int kill_count = get_env_number("RACE2048_KILLS", 4);
  for (int round = 0; round < kill_count; ++round) {
    const size_t before = saved.size();
    int turns = static_cast<int>(random() % 400);
    bot_pool.run_until([&] {
      record_saved_results();
      return saved.size() > before && --turns < 0;
    });
    std::map<BotPool::Member*, std::pair<uint32_t, Millis>> clocks;
    for (BotPool::Member& member : bot_pool.get_members()) {
      if (member.get_session().is_racing())
        clocks[&member] = {member.get_session().get_race_generation(),
                           member.get_session().get_race()->get_race_time(Clock::now())};
    }
    server->process.stop(SIGKILL);
    bot_pool.run_until([&] {
      return std::ranges::none_of(bot_pool.get_members(), [](BotPool::Member& member) {
        return member.get_session().is_online();
      });
    });
    record_saved_results();
    server = std::make_unique<DedicatedServer>(data.get_path());
    bot_pool.run_until(are_all_online);
    for (const auto& [member, previous] : clocks) {
      const client::RaceView* race = member->get_session().get_race();
      if (member->get_session().is_racing() && !race->is_suspended() &&
          member->get_session().get_race_generation() == previous.first)
        max_clock_rollback = std::max(max_clock_rollback, previous.second - race->get_start_time());
    }
  }
  EXPECT_EQ(server->process.stop().exit_code, 0);

  const auto database = server::attach_sqlite(data / "race2048.db");
  EXPECT_EQ(server::query_string(*database, "PRAGMA integrity_check"), "ok");
  for (const auto& [id, results] : saved) {
    const StoredRace race = read_stored_race(*database, id);
    EXPECT_TRUE(race.state.ended);
    for (const pb::Performance& standing : results.standings()) {
      EXPECT_EQ(server::query_integer(
                    *database,
                    "SELECT count(*) FROM results JOIN races ON races.id = race WHERE "
                    "uid = ? AND player = ? AND score = ? AND place = ?",
                    server::Blob{id}, standing.player().id(), standing.score(), standing.rank()),
                1);
    }
  }
  EXPECT_EQ(server::query_integer(*database, "SELECT sum(games) FROM players"),
            server::query_integer(*database, "SELECT count(*) FROM results WHERE is_game = 1"));
  std::println("{} kills, {} races called saved; a race's clock went back by at most {} ms",
               kill_count, saved.size(), max_clock_rollback.count());
}

class BadNetwork : public testing::Test {
 protected:
  BadNetwork() {
    // This bot runs in the server's network namespace, so network faults do not affect it.
    bot_.emplace(
        machine_ + get_cli_command() +
        Command{"bot", "--name", "local", "--room", "room", "--data-dir", data_.get_path()});
  }

  TempDir data_;
  VirtualLan lan_{1};
  Command machine_ = lan_.attach_machine("host", 1);
  DedicatedServer server_{data_.get_path(), {}, machine_};
  BotPool bot_pool_{{"10.20.1.1"}};
  BotPool::Member& fast_ = bot_pool_.add_bot("fast", "room", kLongRace, 3, kFastBot);
  BotPool::Member& slow_ =
      bot_pool_.add_bot("slow", "room", {}, 3, {.depth = 1, .moves_per_second = 5});
  std::optional<Process> bot_;
};

TEST_F(BadNetwork, APartitionThatEndsWithANewAddressIsAPause) {
  play_more_moves(bot_pool_, fast_, 10);
  run_or_throw({"ip", "link", "set", "lan1-1", "down"});
  bot_pool_.run_until(
      [&] { return !fast_.get_session().is_online() && !slow_.get_session().is_online(); });
  EXPECT_EQ(fast_.get_session().submit_move(Direction::Up, Clock::now()),
            client::InputResult::Offline);
  const uint32_t rivals_moves = fast_.get_session().get_race()->get_lanes()[2].moves;

  run_or_throw({"ip", "address", "delete", "10.20.1.254/24", "dev", "lan1"});
  run_or_throw({"ip", "address", "add", "10.20.1.77/24", "dev", "lan1"});
  run_or_throw({"ip", "link", "set", "lan1-1", "up"});
  play_more_moves(bot_pool_, fast_, 10);
  EXPECT_GT(fast_.get_session().get_race()->get_lanes()[2].moves, rivals_moves + 5);
  expect_identical_games(bot_pool_, fast_, slow_);
}

TEST_F(BadNetwork, FivePercentOfPacketsLostEachWayLosesNoMove) {
  run_or_throw(machine_ + Command{"nft", R"(
      add table ip loss
      add chain ip loss in { type filter hook input priority 0; }
      add chain ip loss out { type filter hook postrouting priority 0; }
      add rule ip loss in iifname lan1 numgen random mod 100 < 5 counter drop
      add rule ip loss out oifname lan1 numgen random mod 100 < 5 counter drop)"});
  play_more_moves(bot_pool_, fast_, 60);
  slow_.bot.emplace(slow_.get_session(), kFastBot, 3);
  expect_identical_games(bot_pool_, fast_, slow_);
  EXPECT_THAT(run_or_throw(machine_ + Command{"nft", "list", "table", "ip", "loss"}),
              testing::ContainsRegex("packets [1-9]"));
}

}  // namespace
}  // namespace race2048
