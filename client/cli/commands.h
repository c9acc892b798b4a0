// The commands of race2048-cli. Each writes its result to stdout.
#pragma once

#include <filesystem>
#include <string>

#include "proto/protocol.pb.h"
#include "shared/base/result.h"
#include "shared/bot/bot.h"
#include "shared/report/table.h"
#include "shared/rules/options.h"
#include "shared/wire/address.h"

namespace race2048::client {

struct CommonArguments {
  Address server;
  std::string code;  // If the server was given as an invite link.
  Format format = Format::Table;
  std::filesystem::path data_dir;
};

struct BotArguments {
  std::string name;
  std::optional<std::string> room;
  int min_ready_players = 1;
  int race_count = 1;
  RaceOptions options;
  pb::RoomSettings settings;
  BotLevel level = kHard;
  std::vector<size_t> server_bot_levels;  // Indexes into kBotLevels.
};

struct SelfplayArguments {
  RaceOptions options;
  BotLevel level = kHard;
  int game_count = 100;
  uint64_t seed = 1;
  uint32_t max_moves = 100000;
};

struct ReplayArguments {
  std::string id;
  std::filesystem::path file;
  std::optional<std::string> seed_hash;
};

struct LoadArguments {
  int player_count = 2000;
  int room_size = 4;
  int board_size = 4;
  int spectators_per_room = 0;  // In each room.
  double moves_per_second = 5;
  double duration_seconds = 10;
  int server_pid = 0;
};

Status run_discover(const CommonArguments& common);
Status run_rooms(const CommonArguments& common);
Status run_leaderboard(const CommonArguments& common, pb::GetLeaderboard query, uint32_t limit);
Status run_player(const CommonArguments& common, const std::string& name, uint32_t limit);
Status run_bot(const CommonArguments& common, const BotArguments& arguments);
Status run_analyze(const CommonArguments& common, RuleSet rules, const BotLevel& level);
Status run_selfplay(const CommonArguments& common, const SelfplayArguments& arguments);
Status run_replay_get(const CommonArguments& common, const ReplayArguments& arguments);
Status run_replay_verify(const CommonArguments& common, const ReplayArguments& arguments);
Status run_replay_show(const CommonArguments& common, const ReplayArguments& arguments);
Status run_load(const CommonArguments& common, const LoadArguments& arguments);

}  // namespace race2048::client
