// selfplay: a bot's strength and cost, over solo games on the real rules.

#include <bit>
#include <ctime>
#include <format>
#include <map>

#include "client/cli/commands.h"
#include "client/cli/output.h"
#include "shared/base/join.h"

namespace race2048::client {

Status run_selfplay(const CommonArguments& common, const SelfplayArguments& arguments) {
  std::map<uint64_t, int> reached;
  double points = 0;
  double moves = 0;
  const std::clock_t start = std::clock();
  for (uint64_t game_index = 0; std::cmp_less(game_index, arguments.game_count); ++game_index) {
    const GameConfig config =
        make_game_config(arguments.options,
                         std::bit_cast<Seed>(std::array<uint64_t, 4>{arguments.seed, game_index}));
    Bot bot(arguments.level, arguments.seed << 32 ^ game_index);
    Game game = start_game(config, 0);
    // On a large board, a strong bot's game is effectively endless.
    while (game.turn < arguments.max_moves) {
      const auto direction = bot.choose_move(game.board, config.rules);
      if (!direction) break;
      game = play_turn(config, game, *direction).value_or(game);
    }
    points += static_cast<double>(game.score);
    moves += game.turn;
    for (uint64_t tile = 128; tile <= std::max<uint64_t>(game.board.get_highest_tile(), 2048);
         tile *= 2) {
      reached[tile] += tile <= game.board.get_highest_tile() ? 1 : 0;
    }
  }
  const double microseconds = 1e6 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;

  Record record{{"mean_score", points / arguments.game_count},
                {"us_per_move", microseconds / moves}};
  std::vector<std::string> fractions;
  for (const auto& [tile, games] : reached) {
    const double fraction = static_cast<double>(games) / arguments.game_count;
    fractions.push_back(std::format(R"("{}":{})", tile, fraction));
    if (common.format != Format::Json)
      record.emplace_back(std::format("percent_{}", tile), 100 * fraction);
  }
  std::string text = render_report(record, common.format);
  if (common.format == Format::Json)
    text.insert(text.rfind('}'), std::format(R"(,"reached":{{{}}})", join_strings(fractions, ",")));
  return write_output(text);
}

}  // namespace race2048::client
