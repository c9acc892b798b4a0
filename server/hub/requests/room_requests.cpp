#include "server/hub/requests/room_requests.h"

#include <algorithm>
#include <format>

#include "server/hub/messages.h"
#include "server/hub/requests/field_mask.h"
#include "server/hub/requests/request_limits.h"
#include "shared/wire/convert.h"
#include "shared/wire/invite.h"
#include "shared/wire/names.h"

namespace race2048::server {
namespace {

pb::Response make_room_full_error() {
  return make_error_response(pb::ERROR_ROOM_FULL, LocalizedMessage{"room.full"});
}

pb::Response make_room_locked_error() {
  return make_error_response(pb::ERROR_ROOM_LOCKED, LocalizedMessage{"room.locked"});
}

Result<RaceOptions> read_room_options(const pb::Options& requested) {
  auto options = read_options(requested);
  if (options && options->ghost != Ghost::None) return Failure{"A room cannot race a ghost."};
  if (options && is_single_player(*options)) {
    return Failure{std::format("A room cannot race {}.", get_mode_info(options->mode).title)};
  }
  return options;
}

Status validate_room_settings(const pb::RoomSettings& settings) {
  if (settings.series() != 1 && settings.series() <= limits::kMaxSeriesRaces) return {};
  return Failure{std::format("A series has 2 to {} races.", limits::kMaxSeriesRaces)};
}

pb::Response publish_room(const RequestContext& context) {
  context.rooms.commit_changes(*context.client.room, context.now);
  return {};
}

pb::Response enter_room(const RequestContext& context, LiveRoom& live_room) {
  if (context.client.room == &live_room) return {};
  const Room& room = live_room.room;
  if (room.has_kicked(context.client.player.id)) {
    return make_error_response(pb::ERROR_KICKED, LocalizedMessage{"room.kicked"});
  }
  // An empty locked room admits its creator.
  if (room.get_settings().locked() && !room.get_members().empty()) {
    return make_room_locked_error();
  }
  if (!room.can_admit_member()) return make_room_full_error();
  context.rooms.join_room(context.client, live_room, context.now);
  return {};
}

// Enters the room that `find_existing` returns, or creates one from `request` if that is null.
template <class Find>
pb::Response enter_or_open_room(const RequestContext& context, const pb::OpenRoom& request,
                                Find find_existing) {
  const auto name = normalise_name(request.name(), limits::kMaxRoomNameLength);
  if (!name) return make_invalid_argument_error(name.error());
  const auto options = read_room_options(request.options());
  if (!options) return make_invalid_argument_error(options.error());
  if (const Status valid = validate_room_settings(request.settings()); !valid)
    return make_invalid_argument_error(valid.error());
  if (LiveRoom* found = find_existing(*name)) return enter_room(context, *found);
  if (context.rooms.get_index().is_full()) return make_server_full_error();
  if (auto refusal = consume_address_limit(context, AddressLimit::NewRooms))
    return *std::move(refusal);
  return enter_room(context,
                    context.rooms.create_room(*name, *options, request.settings(), context.now));
}

pb::Response open_room(const RequestContext& context, const pb::OpenRoom& request) {
  return enter_or_open_room(context, request, [&](const std::string& name) {
    return request.settings().is_private() || request.always_new()
               ? nullptr
               : context.rooms.get_index().find(name);
  });
}

pb::Response handle_quick_join(const RequestContext& context, pb::OpenRoom fallback) {
  fallback.mutable_settings()->clear_is_private();
  fallback.mutable_settings()->clear_locked();
  return enter_or_open_room(context, fallback, [&](const std::string& /*name*/) {
    return context.rooms.get_index().find_room_with_seat(context.client.player.id);
  });
}

Result<LiveRoom*, pb::Response> find_room(const RequestContext& context,
                                          const pb::JoinRoom& request) {
  if (request.code().empty()) {
    if (LiveRoom* live_room = context.rooms.get_index().find(RoomId{request.room_id()}))
      return live_room;
    return std::unexpected(
        make_error_response(pb::ERROR_NO_SUCH_ROOM, LocalizedMessage{"room.closed"}));
  }
  LiveRoom* live_room =
      context.rooms.get_index().find_by_code(parse_room_code(request.code()).value_or(""));
  if (live_room != nullptr) return live_room;
  return std::unexpected(
      make_error_response(pb::ERROR_NO_SUCH_ROOM, LocalizedMessage{"room.wrong_code"}));
}

pb::Response join_room(const RequestContext& context, const pb::JoinRoom& request) {
  const auto found = find_room(context, request);
  return found ? enter_room(context, **found) : found.error();
}

// Why the server cannot run a race in the sender's room at the moment, or nullopt.
OptionalResponse find_capacity_error(const RequestContext& context) {
  const LiveRoom& live_room = *context.client.room;
  if (!context.rooms.can_start_races()) return make_storage_unavailable_error();
  if (context.rooms.has_bot_capacity(live_room)) return std::nullopt;
  const size_t free_count = context.rooms.get_index().count_available_bots(live_room);
  return make_error_response(pb::ERROR_SERVER_FULL,
                             LocalizedMessage{"room.bot_limit", {Count{free_count}}});
}

pb::Response set_ready(const RequestContext& context, Room& room, const pb::SetReady& request) {
  if (request.ready()) {
    if (room.find_member(context.client.player.id)->role != pb::ROLE_PLAYER)
      return make_error_response(pb::ERROR_SPECTATING, LocalizedMessage{"room.spectating"});
    if (request.options_revision() != 0 &&
        request.options_revision() != room.get_options_revision()) {
      return make_error_response(pb::ERROR_OPTIONS_CHANGED,
                                 LocalizedMessage{"room.options_changed"});
    }
    if (auto error = find_capacity_error(context)) return *std::move(error);
  }
  room.set_ready(context.client.player.id, request.ready());
  return publish_room(context);
}

pb::Response send_chat(const RequestContext& context, const Room& room, const pb::Say& request) {
  if (room.get_settings().chat_off())
    return make_error_response(pb::ERROR_CHAT_OFF, LocalizedMessage{"chat.off"});
  const auto text = normalise_chat_line(request.text());
  if (!text) return make_invalid_argument_error(text.error());
  if (!context.client.room->chat_limit.try_consume(context.now)) {
    return make_error_response(pb::ERROR_TOO_FAST, LocalizedMessage{"chat.rate_limited"});
  }
  context.rooms.broadcast_chat(context.client, *text);
  return {};
}

pb::Response set_options(const RequestContext& context, Room& room, const pb::SetOptions& request) {
  if (room.get_race() != nullptr) return make_race_running_error();
  auto merged = apply_update_mask(request, request.options(), to_proto(room.get_options()));
  if (!merged) return make_invalid_argument_error(merged.error());
  // A goal that the request does not name follows the board size.
  if (request.has_update_mask() && !std::ranges::contains(request.update_mask().paths(), "goal"))
    merged->set_goal(change_board_size(room.get_options(), static_cast<int>(merged->size())).goal);
  const auto options = read_room_options(*merged);
  if (!options) return make_invalid_argument_error(options.error());
  room.set_options(*options);
  return publish_room(context);
}

pb::Response set_room_settings(const RequestContext& context, const Room& room,
                               const pb::SetRoom& request) {
  const auto settings = apply_update_mask(request, request.settings(), room.get_settings());
  if (!settings) return make_invalid_argument_error(settings.error());
  if (const Status valid = validate_room_settings(*settings); !valid)
    return make_invalid_argument_error(valid.error());
  if (room.get_race() != nullptr && settings->series() != room.get_settings().series())
    return make_race_running_error();
  context.rooms.set_settings(*context.client.room, *settings, context.now);
  return {};
}

pb::Response renew_code(const RequestContext& context) {
  context.rooms.renew_code(*context.client.room, context.now);
  return {};
}

pb::Response start_race(const RequestContext& context, Room& room) {
  if (room.get_race() != nullptr) return make_race_running_error();
  if (auto error = find_capacity_error(context)) return *std::move(error);
  if (room.find_member(context.client.player.id)->role == pb::ROLE_PLAYER)
    room.set_ready(context.client.player.id, true);
  if (room.get_ready_players().empty())
    return make_error_response(pb::ERROR_NOBODY_READY, LocalizedMessage{"room.nobody_ready"});
  context.rooms.start_race(*context.client.room, context.now);
  return {};
}

pb::Response end_race(const RequestContext& context, Room& room) {
  if (room.get_race() == nullptr)
    return make_error_response(pb::ERROR_NO_RACE, LocalizedMessage{"race.not_running"});
  room.get_race()->abort_race(room.get_owner_id(), context.now);
  return publish_room(context);
}

pb::Response kick_player(const RequestContext& context, const Room& room, PlayerId player) {
  if (player == room.get_owner_id() || room.find_member(player) == nullptr) {
    return make_error_response(pb::ERROR_NO_SUCH_PLAYER, LocalizedMessage{"room.member_not_found"});
  }
  // Kicking an active racer would count as leaving, and improve the owner's place.
  const auto seat = room.get_race() != nullptr ? room.get_race()->find_seat(player) : std::nullopt;
  if (seat && room.get_race()->get_state().lanes[*seat].is_active())
    return make_race_running_error();
  context.rooms.kick_member(*context.client.room, player, context.now);
  return {};
}

pb::Response add_bot(const RequestContext& context, const Room& room, size_t level) {
  if (level >= kBotLevels.size())
    return make_invalid_argument_error(
        {std::format("add_bot.level must be below {}; got {}.", kBotLevels.size(), level)});
  if (room.get_race() != nullptr) return make_race_running_error();
  if (!room.can_admit_member() || room.count_members(pb::ROLE_PLAYER) >= limits::kMaxRoomPlayers)
    return make_room_full_error();
  context.rooms.add_bot(*context.client.room, level, context.now);
  return {};
}

pb::Response handle_owner_request(const RequestContext& context, Room& room,
                                  const pb::Request& request) {
  const PlayerId sender = context.client.player.id;
  const bool is_acting_owners_start =
      request.has_start_race() && sender == room.get_acting_owner_id();
  if (sender != room.get_owner_id() && !is_acting_owners_start) {
    return make_error_response(pb::ERROR_NOT_OWNER, LocalizedMessage{"room.not_owner"});
  }
  if (request.has_set_options()) return set_options(context, room, request.set_options());
  if (request.has_set_room()) return set_room_settings(context, room, request.set_room());
  if (request.has_renew_code()) return renew_code(context);
  if (request.has_start_race()) return start_race(context, room);
  if (request.has_add_bot()) return add_bot(context, room, request.add_bot().level());
  if (request.has_end_race()) return end_race(context, room);
  if (request.has_kick()) return kick_player(context, room, PlayerId{request.kick().player_id()});
  return make_unsupported_error();
}

}  // namespace

pb::Response watch_room(const RequestContext& context, const pb::JoinRoom& request) {
  if (context.client.stage != Client::Stage::Anonymous)
    return make_error_response(pb::ERROR_ALREADY_SIGNED_IN,
                               "A player watches as a member of the room.");
  const auto found = find_room(context, request);
  if (!found) return found.error();
  const Room& room = (*found)->room;
  // A shared display has the code, and must be able to reconnect to a locked room.
  if (room.get_settings().locked() && request.code().empty()) return make_room_locked_error();
  if (room.get_anonymous_spectator_count() >= limits::kMaxAnonymousSpectators)
    return make_room_full_error();
  context.rooms.add_anonymous_spectator(context.client, **found, context.now);
  return {};
}

pb::Response handle_room_request(const RequestContext& context, const pb::Request& request) {
  if (request.has_open_room()) return open_room(context, request.open_room());
  if (request.has_join_room()) return join_room(context, request.join_room());
  if (request.has_quick_join()) return handle_quick_join(context, request.quick_join().otherwise());

  LiveRoom* live_room = context.client.room;
  if (live_room != nullptr && request.has_leave_room()) {
    context.rooms.leave_room(context.client.player.id, context.now);
    return {};
  }
  if (live_room == nullptr || live_room->room.is_single_player())
    return make_error_response(pb::ERROR_NOT_IN_ROOM, "You are not in a room.");

  Room& room = live_room->room;
  if (request.has_set_ready()) return set_ready(context, room, request.set_ready());
  if (request.has_say()) return send_chat(context, room, request.say());
  if (request.has_set_spectator()) {
    room.set_spectator(context.client.player.id, request.set_spectator().spectator());
    return publish_room(context);
  }
  return handle_owner_request(context, room, request);
}

}  // namespace race2048::server
