#include "server/store/tables/players.h"

#include <format>

#include "server/rooms/server_bots.h"
#include "server/store/confusables.h"
#include "server/store/engine/schema.h"
#include "server/store/engine/sql.h"
#include "shared/wire/limits.h"
#include "shared/wire/names.h"
#include "shared/wire/text.h"

namespace race2048::server {
namespace {

struct PlayerRow {
  PlayerId id{};  // 0 for a new key.
  std::string name;
  std::string requested_name;
  bool banned = false;
};

PlayerRow read_player_row(Database& database, const Blob& public_key) {
  Rows row = run_query(database,
                       "SELECT id, name, asked_name, banned_at FROM players WHERE public_key = ?",
                       public_key);
  if (!row.next_row()) return {};
  return {row[0].to_integer<PlayerId>(), row[1].to_string(), row[2].to_string(), !row[3].is_null()};
}

// Server bots own no name; see is_server_bot_name().
std::string get_stored_skeleton(PlayerId player, const std::string& name) {
  return find_bot_level(player) != nullptr ? "" : get_skeleton(name);
}

std::string find_available_name(Database& database, const std::string& name) {
  // The step grows, so that a popular name needs few queries.
  for (int64_t number = 2;; number += 1 + number / 10) {
    const std::string suffix = std::format(" {}", number);
    const auto variant = normalise_name(
        get_printable_prefix(name, limits::kMaxPlayerNameLength - suffix.size()) + suffix,
        limits::kMaxPlayerNameLength);
    if (variant && !find_name_owner(database, *variant)) return *variant;
  }
}

void insert_claim(Database& database, const NameClaim& claim, PlayerId owner) {
  execute_sql(database, R"(
      INSERT INTO claims (public_key, player, asked_name, code, address, tick) VALUES (?, ?, ?, ?, ?, ?)
      ON CONFLICT (public_key) DO UPDATE
      SET player = excluded.player, asked_name = excluded.asked_name, code = excluded.code,
          address = excluded.address, tick = excluded.tick)",
              Blob{claim.public_key}, owner, claim.name, claim.claim_code, claim.address,
              increment_tick(database));
  execute_sql(
      database,
      "DELETE FROM claims WHERE tick <= (SELECT tick FROM claims ORDER BY tick DESC LIMIT 1 "
      "OFFSET ?)",
      limits::kMaxPendingClaims);
}

QueryResult<Player> reject_taken_name(Database& database, const NameClaim& claim, PlayerId owner) {
  auto failure = make_name_taken_failure();
  Rows pending = run_query(database, "SELECT code FROM claims WHERE public_key = ? AND player = ?",
                           Blob{claim.public_key}, owner);
  if (pending.next_row()) {
    failure = make_query_failure(pb::ERROR_CLAIM_PENDING, LocalizedMessage{"name.claim_pending"});
    failure.error().set_claim_code(pending[0].to_string());
  }
  failure.error().set_free_name(find_available_name(database, claim.name));
  return failure;
}

// The result, unless the claim requires a write. Sets `owner` to any other player with the name.
std::optional<QueryResult<Player>> resolve_without_writing(Database& database,
                                                           const NameClaim& claim,
                                                           std::optional<PlayerId>& owner) {
  const PlayerRow existing = read_player_row(database, Blob{claim.public_key});
  if (existing.banned) return make_banned_failure();
  // A returning player writes nothing, and so can play even when the disk is full. A name that the
  // host has given lasts until the player asks for a new one.
  if (claim.name == existing.requested_name) return Player{existing.id, existing.name, claim.bot};

  owner = find_name_owner(database, claim.name, existing.id);
  if (owner && claim.claim_code.empty()) return reject_taken_name(database, claim, *owner);
  if (!owner && has_mixed_scripts(claim.name))
    return make_argument_failure(LocalizedMessage{"name.mixed_scripts"});
  if (!owner && !claim.bot && is_server_bot_name(claim.name))
    return make_argument_failure(LocalizedMessage{"name.reserved"});
  if (claim.may_write) return std::nullopt;
  return make_query_failure(pb::ERROR_TOO_FAST, LocalizedMessage{"name.rate_limited"});
}

PlayerId assign_name(Database& database, const NameClaim& claim, WallTime now) {
  const Blob public_key{claim.public_key};
  const auto id =
      static_cast<PlayerId>(query_integer(database, R"(
      INSERT INTO players (public_key, uid, name, asked_name, name_key, created_at)
      VALUES (?1, randomblob(16), ?2, ?2, ?3, ?4)
      ON CONFLICT (public_key) DO UPDATE SET asked_name = excluded.asked_name
      RETURNING id)",
                                          public_key, claim.name, make_name_key(claim.name), now));
  set_player_name(database, id, claim.name);
  execute_sql(database, "DELETE FROM claims WHERE public_key = ?", public_key);
  return id;
}

}  // namespace

QueryResult<NameClaimReply> claim_name(const QueryContext& context, const NameClaim& claim) {
  Database& database = context.database;
  std::optional<PlayerId> owner;
  {
    const Transaction snapshot(database, Access::Read);
    if (auto result = resolve_without_writing(database, claim, owner))
      return NameClaimReply{*result};
  }
  Transaction transaction(database, Access::Write);
  // Another server may have given the name away meanwhile.
  if (auto result = resolve_without_writing(database, claim, owner)) return NameClaimReply{*result};
  if (owner) insert_claim(database, claim, *owner);
  const QueryResult<Player> result =
      owner ? reject_taken_name(database, claim, *owner)
            : Player{assign_name(database, claim, context.now), claim.name, claim.bot};
  transaction.commit();
  return NameClaimReply{result, claim.address};
}

PlayerId find_player_by_key(Database& database, const std::string& public_key) {
  return read_player_row(database, Blob{public_key}).id;
}

std::optional<PlayerId> find_name_owner(Database& database, const std::string& name,
                                        PlayerId excluded_player) {
  // A skeleton that another version of ICU stored is not comparable, so it is computed again.
  const std::string skeleton = get_skeleton(name);
  Rows rows = run_query(database, R"(
      SELECT id, name, name_key = ?1 AS same, look_version FROM players
      WHERE (name_key = ?1 OR look_key = ?2 OR look_version < ?3 OR look_version > ?3) AND id <> ?4
      ORDER BY same DESC)",
                        make_name_key(name), skeleton, get_skeleton_version(), excluded_player);
  while (rows.next_row()) {
    const auto player = rows[0].to_integer<PlayerId>();
    const std::string other_name = rows[1].to_string();
    if (rows[2].to_integer<bool>()) return player;
    const bool has_same_skeleton = rows[3].to_integer() == get_skeleton_version() ||
                                   get_stored_skeleton(player, other_name) == skeleton;
    if (has_same_skeleton && are_confusable(name, other_name)) return player;
  }
  return std::nullopt;
}

void set_player_name(Database& database, PlayerId player, const std::string& name) {
  execute_sql(
      database,
      "UPDATE players SET name = ?, name_key = ?, look_key = ?, look_version = ? WHERE id = ?",
      name, make_name_key(name), get_skeleton(name), get_skeleton_version(), player);
}

bool refresh_some_skeletons(Database& database) {
  constexpr int kPlayersPerSlice = 1000;
  const std::string sql =
      "SELECT id, name FROM players WHERE look_version < ?1 OR look_version > ?1 LIMIT ?2";
  if (!find_integer(database, sql, get_skeleton_version(), 1)) return false;
  Transaction transaction(database, Access::Write);
  std::vector<Player> players;
  for (Rows rows = run_query(database, sql, get_skeleton_version(), kPlayersPerSlice);
       rows.next_row();) {
    players.push_back({rows[0].to_integer<PlayerId>(), rows[1].to_string()});
  }
  for (const Player& player : players) {
    execute_sql(database, "UPDATE players SET look_key = ?, look_version = ? WHERE id = ?",
                get_stored_skeleton(player.id, player.name), get_skeleton_version(), player.id);
  }
  transaction.commit();
  return true;
}

std::optional<Player> find_player(Database& database, PlayerId id) {
  Rows row = run_query(database, R"(
      SELECT name, (SELECT bot FROM results WHERE player = ?1 ORDER BY id DESC LIMIT 1)
      FROM players WHERE id = ?1)",
                       id);
  if (!row.next_row()) return std::nullopt;
  return Player{id, row[0].to_string(), row[1].to_integer<bool>()};
}

std::optional<Player> find_player(Database& database, const std::string& raw_name) {
  const auto name = normalise_name(raw_name, limits::kMaxPlayerNameLength);
  if (!name) return std::nullopt;
  return find_player(
      database, static_cast<PlayerId>(query_integer(
                    database, "SELECT id FROM players WHERE name_key = ?", make_name_key(*name))));
}

std::unexpected<pb::Error> make_no_such_player_failure() {
  return make_query_failure(pb::ERROR_NO_SUCH_PLAYER, LocalizedMessage{"player.not_found"});
}

std::unexpected<pb::Error> make_name_taken_failure() {
  return make_query_failure(pb::ERROR_NAME_TAKEN, LocalizedMessage{"name.taken"});
}

std::unexpected<pb::Error> make_banned_failure() {
  return make_query_failure(pb::ERROR_BANNED, LocalizedMessage{"player.banned"});
}

}  // namespace race2048::server
