// replay get, show and verify.
#include <boost/algorithm/string/case_conv.hpp>

#include <format>

#include "client/cli/blocking_client.h"
#include "client/cli/commands.h"
#include "client/cli/output.h"
#include "client/model/replay_download.h"
#include "shared/os/files.h"
#include "shared/replay/replay_file.h"
#include "shared/report/listings.h"
#include "shared/report/table_stream.h"
#include "shared/rules/board_text.h"

namespace race2048::client {
namespace {

Result<Replay> load_replay_file(const std::filesystem::path& file) {
  const auto bytes = read_small_file(file, limits::kMaxReplayBytes);
  if (!bytes) return Failure{bytes.error()};
  auto replay = read_replay(*bytes);
  if (!replay) return Failure{std::format("{}: {}", file.string(), replay.error().message)};
  return replay;
}

std::string get_action_name(Action action) {
  return boost::to_lower_copy(
      pb::Action_Name(static_cast<pb::Action>(action)).substr(std::string_view("ACTION_").size()));
}

}  // namespace

Status run_replay_get(const CommonArguments& common, const ReplayArguments& arguments) {
  const auto id = parse_replay_id(arguments.id);
  if (!id) return Failure{id.error()};
  if (std::error_code ignored; std::filesystem::exists(arguments.file, ignored)) {
    return Failure{std::format("{} exists already. Name a new file.", arguments.file.string())};
  }
  BlockingClient blocking_client(common.server);
  if (Status welcomed = blocking_client.wait_for_welcome(); !welcomed) return welcomed;
  std::optional<Result<std::string>> fetched;
  download_replay(blocking_client.get_session(), *id,
                  [&](const Result<std::string>& file) { fetched = file; });
  while (!fetched) {
    if (Status wait_status = blocking_client.wait_for_update(); !wait_status) return wait_status;
  }
  const Result<std::string>& file = *fetched;
  if (!file) return Failure{file.error()};
  if (const auto replay = read_replay(*file); !replay) return Failure{replay.error()};
  return write_atomically(arguments.file, *file, IfExists::Keep);
}

Status run_replay_verify(const CommonArguments& common, const ReplayArguments& arguments) {
  const auto replay = load_replay_file(arguments.file);
  if (!replay) return Failure{replay.error()};
  const std::string seed_hash = to_string(hash_seed(replay->initial_state.config.seed));
  if (arguments.seed_hash && from_hex(*arguments.seed_hash) != seed_hash)
    return Failure{"The seed does not match --seed-hash."};
  std::string text;
  if (common.format == Format::Table) {
    text = std::format(
        "{}: all {} events follow the rules, and lead to these results.\nThe seed's hash is {}.\n",
        describe_options(replay->options), replay->events.size(), to_hex(seed_hash));
  }
  return write_output(text + render_report(make_standings_table(replay->results), common.format));
}

Status run_replay_show(const CommonArguments& common, const ReplayArguments& arguments) {
  const auto replay = load_replay_file(arguments.file);
  if (!replay) return Failure{replay.error()};
  Table table{"events", {"time_ms", "name", "action", "score", "board"}};
  RaceState state = replay->initial_state;
  const auto make_row = [&](RaceTime time, Seat seat, std::string action) -> Row {
    const Game& game = state.lanes[seat].game;
    return {uint64_t{time.count()}, replay->racers[seat].name(), std::move(action), game.score,
            format_board(game.board)};
  };
  for (size_t seat = 0; seat < state.lanes.size(); ++seat)
    table.rows.push_back(make_row({}, static_cast<Seat>(seat), "start"));

  TableStream stream(std::move(table), common.format, write_output);
  const uint64_t end_time_ms = replay->events.back().time.count();
  for (const pb::Performance& standing : replay->results.standings())
    stream.reserve_widths({end_time_ms, Field(), Field(), standing.score(), Field()});
  for (const Event& event : replay->events) {
    apply_event(state, event);
    std::string action = get_action_name(event.action);
    Row row = is_broadcast_action(event.action)
                  ? Row{uint64_t{event.time.count()}, Field(), action, Field(), Field()}
                  : make_row(event.time, event.seat, std::move(action));
    if (Status added = stream.add_row(std::move(row)); !added) return added;
  }
  return stream.finish();
}

}  // namespace race2048::client
