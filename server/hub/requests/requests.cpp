#include "server/hub/requests/requests.h"

#include <utility>

#include "server/hub/hub.h"
#include "server/hub/messages.h"
#include "server/hub/requests/room_requests.h"
#include "server/store/tables/daily.h"
#include "server/store/tables/replays.h"
#include "server/store/tables/solo_games.h"
#include "shared/wire/convert.h"
#include "shared/wire/identity.h"
#include "shared/wire/invite.h"
#include "shared/wire/names.h"

namespace race2048::server {
namespace {

// Counts a pending query against the client, until `finish` receives its result.
template <class T>
QueryCallback<T> make_callback(const RequestContext& context,
                               void (Hub::*finish)(const RequestOrigin&, QueryResult<T>, Instant)) {
  ++context.client.pending_store_requests;
  return std::bind_front(finish, &context.hub, context.origin);
}

// Likewise, for a result that is sent unchanged as one field of the response. `T` can be optional.
template <class Message, class T = Message>
QueryCallback<T> make_response_callback(const RequestContext& context,
                                        Message* (pb::Response::*get_field)()) {
  ++context.client.pending_store_requests;
  return
      [&hub = context.hub, origin = context.origin, get_field](QueryResult<T> result, Instant now) {
        pb::Response response;
        if (!result) {
          response = make_error_response(std::move(result).error());
        } else if (std::optional<Message> message = *std::move(result)) {
          *(response.*get_field)() = *std::move(message);
        }
        hub.finish_request(origin, std::move(response), now);
      };
}

OptionalResponse handle_sign_in(const RequestContext& context, const pb::SignIn& request) {
  Client& client = context.client;
  if (client.stage != Client::Stage::Anonymous) {
    return make_error_response(pb::ERROR_ALREADY_SIGNED_IN,
                               "This connection has already signed in.");
  }
  const auto name = normalise_name(request.name(), limits::kMaxPlayerNameLength);
  if (!name) return make_invalid_argument_error(name.error());
  const auto token = to_bytes<Bytes<32>>(request.token());
  if (!token && !request.token().empty())
    return make_invalid_argument_error(
        {std::format("sign_in.token must be 32 bytes; got {}.", request.token().size())});
  if (!token && !is_valid_signature(request.public_key(), request.signature(),
                                    context.environment.server_id, client.challenge)) {
    return make_error_response(pb::ERROR_BAD_SIGNATURE, "The signature does not match the key.");
  }
  Bytes<8> random{};
  if (request.claim()) context.environment.fill_random(random);
  context.rooms.disconnect_client(client, context.now);  // Stops anonymous spectating.
  client.stage = Client::Stage::SigningIn;
  const TokenBucket& new_names =
      context.address_limits.get_bucket(client.address, AddressLimit::NewNames);
  NameClaim claim{.public_key = token ? derive_token_key(*token) : request.public_key(),
                  .name = *name,
                  .bot = request.bot(),
                  .may_write = new_names.get_ready_time() <= context.now,
                  .claim_code = request.claim() ? make_room_code(random) : "",
                  .address = client.address};
  auto task = make_task(claim_name, std::move(claim), make_callback(context, &Hub::finish_sign_in));
  task->set_queue_key(make_address_key(client.address));
  context.environment.submit_task(std::move(task));
  return std::nullopt;
}

OptionalResponse list_rooms(const RequestContext& context, const pb::ListRooms& request) {
  pb::Response response;
  *response.mutable_rooms() = context.hub.get_query_service().list_rooms(request);
  return response;
}

OptionalResponse get_leaderboard(const RequestContext& context, const pb::GetLeaderboard& request) {
  auto query = QueryService::parse_leaderboard_request(request);
  if (!query) return make_error_response(query.error());
  Client& client = context.client;
  if (request.watch()) client.watched_leaderboard = query->list;
  if (client.seat && client.room->room.is_resumable())
    context.recorder.request_checkpoint(*client.room->room.get_race(), context.now);
  if (client.is_signed_in()) query->viewer = client.player.id;
  context.hub.get_query_service().get_leaderboard_page(
      *std::move(query), make_response_callback(context, &pb::Response::mutable_leaderboard));
  return std::nullopt;
}

OptionalResponse get_player(const RequestContext& context, const pb::GetPlayer& request) {
  context.hub.get_query_service().get_player_page(
      request, make_response_callback(context, &pb::Response::mutable_player_page));
  return std::nullopt;
}

OptionalResponse get_replay(const RequestContext& context, const pb::GetReplay& request) {
  context.hub.get_query_service().get_replay_piece(
      request, make_response_callback(context, &pb::Response::mutable_replay));
  return std::nullopt;
}

OptionalResponse get_solo_summary(const RequestContext& context, const pb::PeekSolo& request) {
  auto callback = make_response_callback<pb::SoloGame, std::optional<pb::SoloGame>>(
      context, &pb::Response::mutable_solo_game);
  context.recorder.submit_after_writes(make_task(read_solo_summary, request, std::move(callback)));
  return std::nullopt;
}

OptionalResponse handle_host_command(const RequestContext& context,
                                     const pb::HostCommand& command) {
  if (command.token().empty() || command.token() != context.environment.host_token) {
    return make_error_response(pb::ERROR_NOT_HOST, LocalizedMessage{"host.not_authorized"});
  }
  context.environment.submit_task(
      make_task(execute_host_command, command, make_callback(context, &Hub::finish_host_command)));
  return std::nullopt;
}

template <class Request>
OptionalResponse prepare_game(const RequestContext& context, Query<PreparedGame, Request> query,
                              Request request) {
  if (std::exchange(context.client.awaits_game, true)) return make_race_running_error();
  // The previous game must be stored first. A multiplayer room is left only once the new game is
  // ready.
  if (context.client.room != nullptr && is_single_player(context.client.room->room.get_options()))
    context.rooms.leave_room(context.client.player.id, context.now);
  context.recorder.submit_after_writes(
      make_task(query, std::move(request), make_callback(context, &Hub::finish_play_request)));
  return std::nullopt;
}

OptionalResponse play_solo(const RequestContext& context, const pb::PlaySolo& request) {
  pb::Options requested = request.options();
  requested.set_mode(pb::MODE_SOLO);
  requested.clear_hide_boards();
  requested.clear_ghost();
  const auto options = read_options(requested);
  if (!options) return make_invalid_argument_error(options.error());
  return prepare_game(context, prepare_solo,
                      SoloRequest{context.client.player.id,
                                  request.has_options() ? std::optional(*options) : std::nullopt});
}

OptionalResponse play_daily(const RequestContext& context) {
  DailyRequest request{context.client.player.id};
  context.environment.fill_random(request.fresh_seed);
  return prepare_game(context, prepare_daily, request);
}

OptionalResponse resign_game(const RequestContext& context) {
  LiveRoom* live_room = context.client.room;
  if (live_room == nullptr || !live_room->room.is_resumable() ||
      live_room->room.get_race() == nullptr) {
    return make_error_response(pb::ERROR_NOT_IN_ROOM, "You are not in a solo game.");
  }
  live_room->room.get_race()->end_race(context.now);
  context.rooms.commit_changes(*live_room, context.now);
  return pb::Response();
}

OptionalResponse handle_player_request(const RequestContext& context, const pb::Request& request) {
  if (!context.client.is_signed_in())
    return make_error_response(pb::ERROR_NOT_SIGNED_IN, "Sign in first.");
  switch (request.kind_case()) {
    case pb::Request::kPlaySolo:
      return play_solo(context, request.play_solo());
    case pb::Request::kPlayDaily:
      return play_daily(context);
    case pb::Request::kPlayGhost:
      return prepare_game(context, prepare_ghost, request.play_ghost());
    case pb::Request::kResign:
      return resign_game(context);
    default:
      return handle_room_request(context, request);
  }
}

}  // namespace

OptionalResponse handle_request(const RequestContext& context, const pb::Request& request) {
  switch (request.kind_case()) {
    case pb::Request::kSignIn:
      return handle_sign_in(context, request.sign_in());
    case pb::Request::kListRooms:
      return list_rooms(context, request.list_rooms());
    case pb::Request::kGetLeaderboard:
      return get_leaderboard(context, request.get_leaderboard());
    case pb::Request::kGetPlayer:
      return get_player(context, request.get_player());
    case pb::Request::kPeekSolo:
      return get_solo_summary(context, request.peek_solo());
    case pb::Request::kGetReplay:
      return get_replay(context, request.get_replay());
    case pb::Request::kWatchRoom:
      return watch_room(context, request.watch_room());
    case pb::Request::kHost:
      return handle_host_command(context, request.host());
    case pb::Request::KIND_NOT_SET:
      return make_unsupported_error();
    default:
      return handle_player_request(context, request);
  }
}

bool is_costly(const pb::Request& request) {
  return request.has_start_race() || request.has_end_race() || request.has_leave_room() ||
         request.has_open_room() || request.has_join_room() || request.has_quick_join() ||
         request.has_play_solo() || request.has_play_daily() || request.has_peek_solo() ||
         request.has_play_ghost() || request.has_get_replay() || request.has_watch_room() ||
         request.has_renew_code();
}

pb::Response make_error_response(pb::Error error) {
  pb::Response response;
  *response.mutable_error() = std::move(error);
  return response;
}

}  // namespace race2048::server
