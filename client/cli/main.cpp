// race2048-cli: declares the command line, and runs the chosen command.
#include <format>
#include <sstream>

#include "client/cli/commands.h"
#include "client/cli/output.h"
#include "shared/base/version.h"
#include "shared/cli/options.h"
#include "shared/os/files.h"
#include "shared/os/log.h"
#include "shared/wire/convert.h"
#include "shared/wire/invite.h"

namespace race2048::client {
namespace {

constexpr const char* kProgram = "race2048-cli";

class CommandLine {
 public:
  explicit CommandLine(CLI::App& app) : app_(app) {
    app.set_version_flag("--version", std::format("{} {}", kProgram, get_release_version()));
    app.set_help_all_flag("--help-all", "The same, with every subcommand");
    app.require_subcommand(1);
    add_common_options(app);
    add_command("discover", "List the servers on the LAN",
                [this] { return run_discover(common_); });
    add_command("rooms", "List a server's rooms", [this] { return run_rooms(common_); });
    add_bot_command();
    add_leaderboard_command();
    add_player_command();
    add_replay_command();
    add_analyze_command();
    add_selfplay_command();
    add_load_command();
  }

  Status run() {
    const auto invite = parse_invite(server_);
    if (!invite) return Failure{"--server: " + invite.error().message};
    common_.server = invite->address;
    common_.code = invite->code;
    const auto options = read_options(options_);
    if (!options) return Failure{options.error()};
    bot_.options = selfplay_.options = *options;
    selfplay_.level = bot_.level;
    if (speed_ > 0) bot_.level.moves_per_second = speed_;
    return command_();
  }

 private:
  void add_common_options(CLI::App& app) {
    app.add_option("--server", server_, "HOST[:PORT], or an invite link (default: this machine)");
    add_choice_option(app, "--format", kFormats, "How to print the result (default: table)",
                      [this](const auto& format) { common_.format = format.kind; });
    app.add_option("--data-dir", common_.data_dir, "Where the bots' key is kept");
  }

  CLI::App& add_command(const char* name, const char* help, const std::function<Status()>& run,
                        CLI::App* parent = nullptr) {
    CLI::App& command = *(parent != nullptr ? *parent : app_).add_subcommand(name, help);
    command.callback([this, run] { command_ = run; });
    add_common_options(command);
    return command;
  }

  void add_level_option(CLI::App& command) {
    add_choice_option(command, "--level", kBotLevels, "Default: hard",
                      [this](const BotLevel& level) { bot_.level = level; });
  }

  void add_bot_command() {
    CLI::App& bot = add_command("bot", "Join or open a room, and race as a bot",
                                [this] { return run_bot(common_, bot_); });
    bot.add_option("--name", bot_.name, "The bot's name")->required();
    bot.add_option("--room", bot_.room,
                   "The room's name (default: the invite link's, or else any with a seat)");
    bot.add_option("--players", bot_.min_ready_players,
                   "In its own room, start once this many are ready")
        ->check(make_range_validator(1, limits::kMaxRoomPlayers))
        ->capture_default_str();
    bot.add_option("--races", bot_.race_count, "How many to play")
        ->check(make_range_validator(1, 1e6))
        ->capture_default_str();
    add_choice_option(
        bot, "--mode",
        filter_modes([](const ModeInfo& mode) { return mode.kind != ModeKind::Solo; }),
        "Default: sprint",
        [this](const auto& mode) { options_.set_mode(static_cast<pb::Mode>(mode.kind)); });
    add_race_options(bot, options_);
    bot.add_flag_callback(
        "--hide-boards", [this] { options_.set_hide_boards(true); },
        "In its own room, hide rivals' boards");
    bot.add_flag_callback(
        "--private", [this] { bot_.settings.set_is_private(true); },
        "Open a private room, and print its code");
    bot.add_option_function<uint32_t>(
           "--series", [this](uint32_t races) { bot_.settings.set_series(races); },
           "In its own room, a series of this many races")
        ->check(make_range_validator(2, limits::kMaxSeriesRaces));
    add_level_option(bot);
    add_choice_option(
        bot, "--add-bot", kBotLevels,
        "In its own room, seat a bot that the server plays; repeat for more",
        [this](const BotLevel& level) {
          bot_.server_bot_levels.push_back(
              std::ranges::find(kBotLevels, level.key, &BotLevel::key) - kBotLevels.begin());
        })
        ->trigger_on_parse();
    bot.add_option("--speed", speed_,
                   "Moves per second, up to the room's limit (default: by level)")
        ->check(make_range_validator(0.01, 1e9));
  }

  void add_leaderboard_command() {
    leaderboard_options_ = std::make_unique<LeaderboardOptions>(
        add_command("leaderboard", "Print a leaderboard", [this] {
          const auto query = leaderboard_options_->make_first_page_query();
          return query ? run_leaderboard(common_, *query, leaderboard_options_->get_row_limit())
                       : Failure{query.error()};
        }));
  }

  void add_player_command() {
    CLI::App& player = add_command("player", "Print a player's games, newest first", [this] {
      return run_player(common_, player_name_, game_limit_);
    });
    player.add_option("NAME", player_name_)->required();
    add_row_limit_option(player, game_limit_);
  }

  void add_analyze_command() {
    CLI::App& analyze =
        add_command("analyze", "Show the moves of each board on stdin, such as 2 2 4/0 0 0/0 0 8",
                    [this] { return run_analyze(common_, bot_.options.rules, bot_.level); });
    add_rules_option(analyze, options_);
    add_level_option(analyze);
  }

  void add_replay_command() {
    CLI::App* replay =
        app_.add_subcommand("replay", "Fetch, check or print a replay")->require_subcommand(1);
    add_common_options(*replay);
    CLI::App& get = add_command(
        "get", "Fetch one from a server", [this] { return run_replay_get(common_, replay_); },
        replay);
    get.add_option("ID", replay_.id, "From the replay column of leaderboard or player")->required();
    get.add_option("--output", replay_.file, "A new file")->required();
    CLI::App& verify = add_command(
        "verify", "Play it through, and check its seed and its results",
        [this] { return run_replay_verify(common_, replay_); }, replay);
    verify.add_option("FILE", replay_.file)->required();
    verify.add_option("--seed-hash", replay_.seed_hash,
                      "The hash that you saw before the race, to check as well");
    add_command(
        "show", "Print each event, with its board",
        [this] { return run_replay_show(common_, replay_); }, replay)
        .add_option("FILE", replay_.file)
        ->required();
  }

  void add_selfplay_command() {
    CLI::App& selfplay = add_command("selfplay", "Measure a bot over solo games",
                                     [this] { return run_selfplay(common_, selfplay_); });
    add_level_option(selfplay);
    add_rules_option(selfplay, options_);
    add_size_option(selfplay, options_);
    selfplay.option_defaults()->always_capture_default();
    selfplay.add_option("--games", selfplay_.game_count)->check(make_range_validator(1, 1e9));
    selfplay.add_option("--seed", selfplay_.seed)->check(make_range_validator(0, 1e18));
    selfplay.add_option("--most-moves", selfplay_.max_moves, "Ends a game that lasts this long")
        ->check(make_range_validator(1, 1e9));
  }

  void add_load_command() {
    CLI::App& load =
        add_command("load", "Measure a server under rooms of players making random moves",
                    [this] { return run_load(common_, load_); });
    load.add_option("--server-pid", load_.server_pid, "Also report this process's CPU and memory");
    load.option_defaults()->always_capture_default();
    load.add_option("--players", load_.player_count)
        ->check(make_range_validator(2, limits::kMaxConnections));
    load.add_option("--room-size", load_.room_size)
        ->check(make_range_validator(2, limits::kMaxRoomPlayers));
    load.add_option("--size", load_.board_size, "Of the boards")->check(CLI::IsMember(kBoardSizes));
    load.add_option("--spectators", load_.spectators_per_room, "In each room")
        ->check(make_range_validator(0, limits::kMaxRoomSpectators));
    load.add_option("--rate", load_.moves_per_second,
                    "Moves per second each; 0 moves on every answer")
        ->check(make_range_validator(0, 1e6));
    // The warm-up and the measurement must fit in one five-minute race.
    load.add_option("--seconds", load_.duration_seconds)->check(make_range_validator(0.1, 280));
  }

  CLI::App& app_;
  std::function<Status()> command_;
  std::string server_ = Address().host;
  CommonArguments common_{.data_dir = get_default_data_directory()};
  pb::Options options_;
  double speed_ = 0;
  std::string player_name_;
  uint32_t game_limit_ = 0;
  BotArguments bot_;
  std::unique_ptr<LeaderboardOptions> leaderboard_options_;
  LoadArguments load_;
  SelfplayArguments selfplay_;
  ReplayArguments replay_;
};

}  // namespace
}  // namespace race2048::client

int main(int argc, char** argv) {
  using namespace race2048;
  return run_program(client::kProgram, [&] {
    CLI::App app("Race 2048 from the command line.", client::kProgram);
    client::CommandLine command_line(app);
    try {
      app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      std::ostringstream help_or_version;
      const int exit_code = app.exit(error, help_or_version);
      const Status written = client::write_output(help_or_version.view());
      return written ? exit_code : report_failure(written.error().message);
    }
    const Status status = command_line.run();
    return status ? 0 : report_failure(status.error().message);
  });
}
