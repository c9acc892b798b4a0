// The messages that travel as a LocalizedMessage. An id is part of the protocol and never changes;
// its English text may.
#pragma once

#include <array>
#include <string_view>

#include "shared/base/translate.h"

namespace race2048 {

struct CatalogEntry {
  std::string_view id;
  const char* english;  // With {} for each argument.
};

inline constexpr auto kMessageCatalog = std::to_array<CatalogEntry>({
    {"server.full", tr_noop("This server is full.")},
    {"server.stopped", tr_noop("The host has stopped the server.")},
    {"server.storage_unavailable", tr_noop("The server cannot use its database at the moment.")},
    {"server.storage_backlog",
     tr_noop("The server cannot save results at the moment, so no race can start.")},
    {"connection.timed_out", tr_noop("The server heard nothing from you for too long.")},
    {"connection.replaced", tr_noop("You have signed in from somewhere else.")},
    {"player.banned", tr_noop("The host has banned you from this server.")},
    {"player.not_found", tr_noop("There is no such player on this server.")},
    {"name.not_printable", tr_noop("A name can hold only printable characters.")},
    {"name.empty", tr_noop("A name needs at least one visible character.")},
    {"name.too_long", tr_noop("A name can be at most {} characters long.")},
    {"name.mixed_scripts", tr_noop("A word in a name cannot mix two alphabets.")},
    {"name.reserved", tr_noop("That is the name of one of the server's bots.")},
    {"name.taken",
     tr_noop("Someone else has that name, or one that looks like it, on this server.")},
    {"name.rate_limited",
     tr_noop("Too many new names have come from your address. Try again in a minute.")},
    {"name.claim_pending", tr_noop("The host has yet to approve your claim to that name.")},
    {"room.full", tr_noop("That room is full.")},
    {"room.locked", tr_noop("The host has locked that room.")},
    {"room.kicked", tr_noop("The host has removed you from that room.")},
    {"room.closed", tr_noop("That room has closed.")},
    {"room.wrong_code", tr_noop("No room has that code.")},
    {"room.code_rate_limited", tr_noop("Too many wrong codes. Try again in a few seconds.")},
    {"room.spectating", tr_noop("You are watching, and have no seat.")},
    {"room.nobody_ready", tr_noop("Nobody is ready yet.")},
    {"room.not_owner", tr_noop("Only the room's owner can do that.")},
    {"room.member_not_found", tr_noop("That is none of your guests.")},
    {"room.options_changed", tr_noop("The host has changed the race. Check it, then get ready.")},
    {"room.open_rate_limited", tr_noop("Too many rooms have been opened. Try again in a minute.")},
    {"room.bot_limit", tr_noop("You can have at most {} bots at once.")},
    {"request.rate_limited", tr_noop("Too many requests. Try again in a few seconds.")},
    {"race.start_rate_limited",
     tr_noop("Too many races have been started. Try again in a minute.")},
    {"chat.off", tr_noop("The host has turned chat off.")},
    {"chat.invalid", tr_noop("A line of chat is 1 to {} printable characters.")},
    {"chat.rate_limited", tr_noop("That is too much chat at once. Wait a moment.")},
    {"race.running", tr_noop("A race is running.")},
    {"race.not_running", tr_noop("No race is running.")},
    {"replay.not_found", tr_noop("This server has no finished game with that id.")},
    {"replay.sealed", tr_noop("The seed stays sealed until tomorrow.")},
    {"ghost.not_listed", tr_noop("Only a result on a leaderboard has a ghost.")},
    {"host.not_authorized", tr_noop("Only the server's host can do that.")},
    {"host.result_not_found", tr_noop("No result has that number.")},
    {"host.player_not_banned", tr_noop("That player is not banned.")},
    {"host.claim_not_found", tr_noop("No claim has that code.")},
});

}  // namespace race2048
