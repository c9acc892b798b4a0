// Player accounts: public keys and their names.
#pragma once

#include "server/store/task.h"

namespace race2048::server {

struct NameClaim {
  std::string public_key;
  std::string name;
  bool bot = false;
  bool may_write = true;   // If false, only a known key with its usual name is accepted.
  std::string claim_code;  // If set, a taken name is requested from the host under this code.
  std::string address;
};

struct NameClaimReply {
  QueryResult<Player> player;
  // The claim's address if it wrote anything, as even a refused one can.
  std::string charged_address;
};

// Finds or creates the key's player, and gives it the name unless another player has that.
QueryResult<NameClaimReply> claim_name(const QueryContext& context, const NameClaim& claim);

// 0 if there is none.
PlayerId find_player_by_key(Database& database, const std::string& public_key);

// The player, other than `excluded_player`, whose name equals or is confusable with the normalised
// `name`.
std::optional<PlayerId> find_name_owner(Database& database, const std::string& name,
                                        PlayerId excluded_player = {});
void set_player_name(Database& database, PlayerId player, const std::string& name);
// Replaces some of the skeletons that another version of ICU stored, in one short transaction.
// Returns false if there were none.
bool refresh_some_skeletons(Database& database);

std::optional<Player> find_player(Database& database, PlayerId id);
// Ignores case and spacing in `raw_name`.
std::optional<Player> find_player(Database& database, const std::string& raw_name);

std::unexpected<pb::Error> make_no_such_player_failure();
std::unexpected<pb::Error> make_name_taken_failure();
std::unexpected<pb::Error> make_banned_failure();

}  // namespace race2048::server
