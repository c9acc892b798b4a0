// bot: joins or opens a room, and plays races.

#include <print>

#include "client/cli/blocking_client.h"
#include "client/cli/commands.h"
#include "client/cli/output.h"
#include "client/model/bot_player.h"
#include "client/net/key_file.h"
#include "shared/base/bytes.h"
#include "shared/report/listings.h"
#include "shared/wire/names.h"

namespace race2048::client {
namespace {

Status sign_in(BlockingClient& blocking_client, const CommonArguments& common,
               const std::string& name) {
  const auto root_identity = load_identity(common.data_dir / "bots.key");
  if (!root_identity) return Failure{root_identity.error()};
  const Identity identity = root_identity->derive_identity(make_name_key(name));
  const auto signed_in = blocking_client.send_request([&](const auto& callback) {
    blocking_client.get_session().sign_in(identity, name, true, callback);
  });
  return signed_in ? Status() : Failure{signed_in.error()};
}

Status enter_room(BlockingClient& blocking_client, const CommonArguments& common,
                  const BotArguments& arguments) {
  const auto name = normalise_name(arguments.name, limits::kMaxPlayerNameLength);
  if (!name) return Failure{"--name: " + name.error().message};
  const auto room =
      normalise_name(arguments.room.value_or(*name + "'s race"), limits::kMaxRoomNameLength);
  if (!room) return Failure{"--room: " + room.error().message};
  if (Status signed_in = sign_in(blocking_client, common, *name); !signed_in) return signed_in;

  Session& session = blocking_client.get_session();
  const bool opens_room = arguments.room || arguments.settings.is_private();
  const auto seated = blocking_client.send_request([&](const auto& callback) {
    if (arguments.options.mode == ModeKind::Daily) return session.play_daily(callback);
    if (!common.code.empty()) return session.join_by_code(common.code, callback);
    opens_room ? session.open_room(*room, arguments.options, callback, arguments.settings)
               : session.join_any_room(*room, arguments.options, callback, arguments.settings);
  });
  if (!seated) return Failure{seated.error()};
  for (const size_t level : arguments.server_bot_levels) {
    if (const auto added = blocking_client.send_request(
            [&](const auto& callback) { session.add_bot(level, callback); });
        !added)
      return Failure{added.error()};
  }
  const pb::Room* joined = session.get_room();
  const bool prints_code = common.format == Format::Table || arguments.settings.is_private();
  if (prints_code && joined != nullptr && !joined->code().empty()) {
    std::println(stderr, "{} is in room {}, whose code is {}.", *name, joined->name(),
                 joined->code());
  }
  return {};
}

// Runs until a race other than `previous_race_id` has been played and saved.
Status play_one_race(BlockingClient& blocking_client, BotPlayer& bot,
                     const std::string& previous_race_id) {
  Session& session = blocking_client.get_session();
  for (Instant save_deadline = kNever;;) {
    const RaceOutcome* outcome = session.get_own_outcome();
    Instant wake_at = save_deadline;
    if (outcome != nullptr && outcome->results.race_id() != previous_race_id) {
      if (outcome->save_state == RaceOutcome::SaveState::Saved) return {};
      if (Clock::now() >= save_deadline) return Failure{"The server has not yet saved this race."};
      wake_at = save_deadline = std::min(save_deadline, Clock::now() + limits::kSeatTimeout);
    } else {
      if (const auto& error = bot.get_error()) return Failure{*error};
      if (const auto eviction = session.take_eviction_reason()) return Failure{*eviction};
      bot.update(Clock::now());
      wake_at = bot.get_next_deadline();
      save_deadline = kNever;
    }
    if (Status wait_status = blocking_client.wait_for_update(wake_at); !wait_status)
      return wait_status;
  }
}

// A seat reserved by an earlier run may come with the results of its last race.
std::string get_last_race_id(const Session& session) {
  return session.get_own_outcome() != nullptr ? session.get_own_outcome()->results.race_id() : "";
}

Status play_races(BlockingClient& blocking_client, const CommonArguments& common,
                  const BotArguments& arguments) {
  Session& session = blocking_client.get_session();
  BotPlayer bot(session, arguments.level, arguments.min_ready_players,
                Clock::now().time_since_epoch().count());
  for (int played = 0; played < arguments.race_count; ++played) {
    const std::string previous_race_id = get_last_race_id(session);
    Status status = play_one_race(blocking_client, bot, previous_race_id);
    const RaceOutcome* outcome = session.get_own_outcome();
    if (outcome == nullptr || get_last_race_id(session) == previous_race_id) return status;
    if (Status written =
            write_output(render_report(make_standings_table(outcome->results), common.format));
        !written)
      return written;
    if (!outcome->seed_verified && !outcome->is_seed_secret())
      return Failure{"The race's seed does not match its published hash."};
    if (!status) return status;
  }
  if (session.get_room() != nullptr && arguments.race_count > 1 &&
      session.get_room()->series().played() > 0) {
    return write_output(
        render_report(make_series_table(session.get_room()->series()), common.format));
  }
  return {};
}

}  // namespace

Status run_bot(const CommonArguments& common, const BotArguments& arguments) {
  if (arguments.options.mode == ModeKind::Daily && arguments.race_count > 1)
    return Failure{"--races: the daily challenge is one race."};
  BlockingClient blocking_client(common.server);
  if (Status seated = enter_room(blocking_client, common, arguments); !seated) return seated;
  Status played = play_races(blocking_client, common, arguments);
  // Otherwise the seat would stay reserved, and delay the next race.
  std::ignore = blocking_client.send_request(
      [&](const auto& callback) { blocking_client.get_session().leave_room(callback); });
  return played;
}

}  // namespace race2048::client
