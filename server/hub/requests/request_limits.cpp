#include "server/hub/requests/request_limits.h"

#include "server/hub/messages.h"
#include "shared/wire/invite.h"

namespace race2048::server {
namespace {

// The limit that each attempt of `request` is charged to.
AddressLimit get_attempt_limit(const Client& client, const pb::Request& request) {
  if (request.has_sign_in()) return AddressLimit::SignIns;
  if (request.has_get_leaderboard() || request.has_get_player() || request.has_peek_solo())
    return AddressLimit::Queries;
  if (request.has_get_replay()) return AddressLimit::ReplayPieces;
  return client.is_signed_in() ? AddressLimit::PlayerRequests : AddressLimit::AnonymousRequests;
}

// True unless the sender could enter the room of `code` without knowing it. A correct secret code
// counts as a guess; otherwise refusing the wrong ones would not slow guessing.
bool is_code_guess(const RequestContext& context, const std::string& code) {
  if (code.empty()) return false;
  const LiveRoom* live_room =
      context.rooms.get_index().find_by_code(parse_room_code(code).value_or(""));
  if (live_room == nullptr) return true;
  const Room& room = live_room->room;
  if (context.client.is_signed_in() && room.find_member(context.client.player.id) != nullptr)
    return false;
  return !room.is_public() || room.get_settings().locked();
}

// The limit that `request` is charged to only if it turns out to have that effect.
std::optional<AddressLimit> find_effect_limit(const RequestContext& context,
                                              const pb::Request& request) {
  if (request.has_start_race() || request.set_ready().ready() || request.has_play_solo() ||
      request.has_play_daily() || request.has_play_ghost())
    return AddressLimit::RaceStarts;
  if (is_code_guess(context, request.join_room().code()) ||
      is_code_guess(context, request.watch_room().code()))
    return AddressLimit::WrongCodes;
  return std::nullopt;
}

bool is_room_racing(const Client& client) {
  return client.room != nullptr && client.room->room.get_race() != nullptr;
}

LocalizedMessage get_refusal_message(AddressLimit limit) {
  switch (limit) {
    case AddressLimit::NewRooms:
      return {"room.open_rate_limited"};
    case AddressLimit::RaceStarts:
      return {"race.start_rate_limited"};
    case AddressLimit::WrongCodes:
      return {"room.code_rate_limited"};
    default:
      return {"request.rate_limited"};
  }
}

pb::Response make_limit_refusal(const RequestContext& context, AddressLimit limit) {
  Error reason(get_refusal_message(limit));
  reason.message += " " + context.address_limits.describe_limit(limit);
  return make_error_response(pb::ERROR_TOO_FAST, reason);
}

OptionalResponse handle_chat_within_limit(const RequestContext& context,
                                          const pb::Request& request) {
  TokenBucket& bucket = context.sender_limits.chat_lines;
  if (context.now < bucket.get_ready_time())
    return make_error_response(pb::ERROR_TOO_FAST, LocalizedMessage{"chat.rate_limited"});
  OptionalResponse response = handle_request(context, request);
  if (response && !response->has_error()) bucket.force_consume(context.now);
  return response;
}

OptionalResponse handle_within_effect_limit(const RequestContext& context,
                                            const pb::Request& request, AddressLimit limit) {
  TokenBucket& bucket = context.address_limits.get_bucket(context.client.address, limit);
  if (context.now < bucket.get_ready_time()) return make_limit_refusal(context, limit);

  const bool was_racing = is_room_racing(context.client);
  OptionalResponse response = handle_request(context, request);
  bool had_effect = false;
  if (limit == AddressLimit::RaceStarts) {
    // A single-player game starts only after a query, and so has no response yet.
    had_effect = !response || (!was_racing && is_room_racing(context.client));
  } else {
    had_effect = response && response->error().code() == pb::ERROR_NO_SUCH_ROOM;
  }
  if (had_effect) bucket.force_consume(context.now);
  return response;
}

}  // namespace

OptionalResponse consume_address_limit(const RequestContext& context, AddressLimit limit) {
  if (context.address_limits.get_bucket(context.client.address, limit).try_consume(context.now))
    return std::nullopt;
  return make_limit_refusal(context, limit);
}

OptionalResponse handle_request_within_limits(const RequestContext& context,
                                              const pb::Request& request) {
  // Leaving frees what the limits protect, so others at the same address cannot prevent it.
  if (request.has_leave_room()) return handle_request(context, request);

  if (auto refusal = consume_address_limit(context, get_attempt_limit(context.client, request)))
    return refusal;
  if (request.has_say()) return handle_chat_within_limit(context, request);
  if (const auto effect_limit = find_effect_limit(context, request))
    return handle_within_effect_limit(context, request, *effect_limit);
  return handle_request(context, request);
}

}  // namespace race2048::server
