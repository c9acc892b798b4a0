#include "server/web/client_config.h"

#include <nlohmann/json.hpp>

#include "proto/game.pb.h"
#include "shared/bot/bot.h"
#include "shared/rules/options.h"
#include "shared/wire/limits.h"

namespace race2048::server {

std::string generate_client_config() {
  nlohmann::ordered_json config{
      {"protocol", kProtocolVersion},
      {"minutes", kTimedMinutes},
      {"defaultMinutes", RaceOptions().minutes},
      {"defaultSize", RaceOptions().size},
      {"series", kSeriesLengths},
      {"restartMs", get_restart_delay({}).count()},
      {"firstRoundMs", get_round_end_time(0).count()},
      {"roundMs", (get_round_end_time(1) - get_round_end_time(0)).count()},
      {"pingMs", limits::kPingInterval.count()},
      {"silenceMs", limits::kServerIdleTimeout.count()},
      {"redialMs", limits::kReconnectDelay.count()},
      {"nameLength", limits::kMaxPlayerNameLength},
      {"chatLength", limits::kMaxChatLength},
      {"resendable", limits::kMaxResendableMoves}};
  for (const ModeInfo& mode : kModes) {
    config["modes"].push_back({{"name", pb::Mode_Name(static_cast<pb::Mode>(mode.kind))},
                               {"key", mode.key},
                               {"title", mode.title},
                               {"summary", mode.summary},
                               {"hasGoal", mode.parameter == ModeParameter::Goal},
                               {"hasMinutes", mode.parameter == ModeParameter::Minutes},
                               {"listed", mode.has_leaderboard},
                               {"alone", mode.single_player},
                               {"countsDown", mode.runs_to_deadline},
                               {"hasRounds", mode.has_rounds},
                               {"idleMs", mode.idle_timeout.count()}});
  }
  for (const RuleSetInfo& rules : kRuleSets) {
    config["rules"].push_back({{"name", pb::Rules_Name(static_cast<pb::Rules>(rules.kind))},
                               {"key", rules.key},
                               {"title", rules.title},
                               {"summary", rules.summary}});
  }
  for (const int size : kBoardSizes) {
    config["sizes"].push_back(
        {{"size", size},
         {"goals", std::vector(get_allowed_goals(size).begin(), get_allowed_goals(size).end())},
         {"defaultGoal", get_default_goal(size)},
         {"winningTile", get_winning_tile(size)}});
  }
  for (const BotLevel& level : kBotLevels) config["bots"].push_back(level.title);
  for (size_t active_count = 0; active_count <= limits::kMaxRoomPlayers; ++active_count)
    config["knockedOut"].push_back(get_elimination_count(active_count));
  return "export default " + config.dump() + ";\n";
}

}  // namespace race2048::server
