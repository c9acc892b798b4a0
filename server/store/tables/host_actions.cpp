#include "server/store/tables/host_actions.h"

#include <format>
#include <utility>

#include "server/store/engine/sql.h"
#include "server/store/tables/entries.h"
#include "server/store/tables/notifications.h"
#include "server/store/tables/players.h"
#include "server/store/tables/results.h"
#include "shared/wire/invite.h"
#include "shared/wire/limits.h"
#include "shared/wire/names.h"

namespace race2048::server {
namespace {

HostCommandReply make_host_reply(const std::string& summary, StoreChanges changes = {}) {
  HostCommandReply reply{.changes = std::move(changes)};
  reply.report.set_done(summary);
  return reply;
}

QueryResult<HostCommandReply> execute_strike(const QueryContext& context, int64_t result) {
  if (!strike_result(context, result))
    return make_argument_failure(LocalizedMessage{"host.result_not_found"});
  const pb::Entry entry = read_entries(context.database, {&result, 1}).front();
  return make_host_reply(std::format("Struck the {} points of {}.", entry.performance().score(),
                                     entry.performance().player().name()),
                         {.affects_all_leaderboards = true});
}

QueryResult<HostCommandReply> set_banned(Database& database, const std::string& name,
                                         std::optional<WallTime> banned_at) {
  const auto player = find_player(database, name);
  if (!player) return make_no_such_player_failure();
  const auto changed = find_integer(database, R"(
      UPDATE players SET banned_at = ?1 WHERE id = ?2 AND coalesce(?1, banned_at) IS NOT NULL
      RETURNING id)",
                                    banned_at, player->id);
  if (!changed) return make_argument_failure(LocalizedMessage{"host.player_not_banned"});
  if (!banned_at) return make_host_reply(player->name + " is no longer banned.");
  return make_host_reply(player->name + " is banned.", {.banned_players = {player->id}});
}

QueryResult<HostCommandReply> rename_player(Database& database,
                                            const pb::HostCommand::Rename& request) {
  const auto player = find_player(database, request.name());
  if (!player) return make_no_such_player_failure();
  const auto name = normalise_name(request.new_name(), limits::kMaxPlayerNameLength);
  if (!name) return make_argument_failure(name.error());
  if (find_name_owner(database, *name, player->id)) return make_name_taken_failure();
  set_player_name(database, player->id, *name);
  return make_host_reply(
      std::format("{} is now {}.", player->name, *name),
      {.renamed_players = {{player->id, *name, player->bot}}, .affects_all_leaderboards = true});
}

QueryResult<HostCommandReply> resolve_claim(Database& database, const std::string& raw_code,
                                            bool approved) {
  const std::string code = parse_room_code(raw_code).value_or("");
  if (approved) {
    // The key's previous player is detached from it, and keeps its name and results.
    execute_sql(database, R"(
        UPDATE players SET public_key = CAST('retired ' || id AS BLOB)
        WHERE public_key = (SELECT public_key FROM claims WHERE code = ?))",
                code);
    execute_sql(database, R"(
        UPDATE players SET public_key = claims.public_key, asked_name = claims.asked_name
        FROM claims WHERE code = ? AND player = id)",
                code);
  }
  if (find_integer(database, "DELETE FROM claims WHERE code = ? RETURNING player", code))
    return make_host_reply(approved ? "Approved." : "Declined.");
  return make_argument_failure(LocalizedMessage{"host.claim_not_found"});
}

QueryResult<HostCommandReply> apply_host_command(const QueryContext& context,
                                                 const pb::HostCommand& command) {
  Database& database = context.database;
  switch (command.kind_case()) {
    case pb::HostCommand::kBan:
      return set_banned(database, command.ban(), context.now);
    case pb::HostCommand::kUnban:
      return set_banned(database, command.unban(), std::nullopt);
    case pb::HostCommand::kStrike:
      return execute_strike(context, static_cast<int64_t>(command.strike()));
    case pb::HostCommand::kRename:
      return rename_player(database, command.rename());
    case pb::HostCommand::kApprove:
      return resolve_claim(database, command.approve(), true);
    case pb::HostCommand::kDecline:
      return resolve_claim(database, command.decline(), false);
    case pb::HostCommand::KIND_NOT_SET:
      break;
  }
  return {};
}

void write_host_report(Database& database, uint32_t banned_offset, pb::HostReport& report) {
  for (Rows rows = run_query(database, R"(
           SELECT name, code, address, (SELECT name FROM players WHERE public_key = claims.public_key)
           FROM claims JOIN players ON id = player ORDER BY tick DESC)");
       rows.next_row();) {
    pb::HostReport::Claim& claim = *report.add_claims();
    claim.set_name(rows[0].to_string());
    claim.set_code(rows[1].to_string());
    claim.set_address(rows[2].to_string());
    claim.set_gives_up(rows[3].to_string());
  }
  for (Rows rows = run_query(database, R"(
           SELECT name FROM players WHERE banned_at IS NOT NULL
           ORDER BY banned_at DESC, id DESC LIMIT ? OFFSET ?)",
                             limits::kMaxPageRows + 1, banned_offset);
       rows.next_row();) {
    report.set_more_banned(std::cmp_equal(report.banned_size(), limits::kMaxPageRows));
    if (!report.more_banned()) report.add_banned(rows[0].to_string());
  }
}

}  // namespace

QueryResult<HostCommandReply> execute_host_command(const QueryContext& context,
                                                   const pb::HostCommand& command) {
  Database& database = context.database;
  QueryResult<HostCommandReply> reply;
  if (command.kind_case() != pb::HostCommand::KIND_NOT_SET) {
    Transaction transaction(database, Access::Write);
    reply = apply_host_command(context, command);
    if (!reply) return reply;
    publish_changes(database, reply->changes);
    transaction.commit();
  }
  write_host_report(database, command.banned_offset(), reply->report);
  return reply;
}

}  // namespace race2048::server
