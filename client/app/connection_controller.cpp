#include "client/app/connection_controller.h"

#include <algorithm>
#include <utility>

#include "shared/bot/bot.h"
#include "shared/wire/errors.h"

namespace race2048::client {
namespace {

using Kind = ConnectIntent::Kind;

constexpr Millis kClaimPollInterval{1000};

Timeouts get_timeouts(const ConnectIntent& intent) {
  const bool alone = intent.kind == Kind::Solo || intent.kind == Kind::PeekSolo ||
                     intent.kind == Kind::Leaderboard;
  return alone && !intent.server ? kLocalTimeouts : Timeouts();
}

// Whether `player_id` would find no race, no series and no other person in `room`.
bool is_deserted(const pb::Room& room, uint64_t player_id) {
  return !room.racing() && room.series().played() == 0 &&
         std::ranges::all_of(room.members(), [&](const pb::Room::Member& member) {
           return member.inactive() || member.player().bot() || member.player().id() == player_id;
         });
}

}  // namespace

ConnectionController::ConnectionController(Network& network, const Address& address,
                                           ConnectIntent intent, const Identity& identity,
                                           std::string name, const RoomDefaults& defaults)
    : remote_session_(network, address, get_timeouts(intent)),
      intent_(std::move(intent)),
      identity_(identity),
      name_(std::move(name)),
      defaults_(defaults) {
  if (intent_.kind == Kind::Rejoin) remote_session_.enable_initial_retry();
}

void ConnectionController::update() {
  remote_session_.process_messages();
  if (get_session().get_welcome() != nullptr && !std::exchange(welcomed_, true)) on_welcome();
  if (Clock::now() >= sign_in_retry_at_) sign_in(false);
  if (get_session().is_online() && std::exchange(is_intent_interrupted_, false))
    run_intent(get_session().get_room() != nullptr);
}

void ConnectionController::open_room(const RoomDefaults& defaults,
                                     Session::ResponseCallback callback) {
  get_session().open_room(make_room_name(), defaults.to_race_options(), std::move(callback),
                          defaults.to_room_settings(), true);
}

void ConnectionController::join_any_room(Session::ResponseCallback callback) {
  get_session().join_any_room(make_room_name(), defaults_.to_race_options(), std::move(callback),
                              defaults_.to_room_settings());
}

void ConnectionController::play_solo(const RaceOptions& options) {
  if (std::exchange(requested_solo_, options)) return;
  get_session().play_solo(options, [this, options](const pb::Response& response) {
    const RaceOptions newest = std::exchange(requested_solo_, std::nullopt).value_or(options);
    on_intent_response(response);
    if (newest != options) play_solo(newest);
  });
}

std::string ConnectionController::make_room_name() const { return tr("{}'s race", name_); }

void ConnectionController::sign_in(bool claim) {
  sign_in_retry_at_ = kNever;
  get_session().sign_in(identity_, name_, false,
                        std::bind_front(&ConnectionController::on_signed_in, this), claim);
}

void ConnectionController::on_welcome() {
  // Signing in would claim the name on a server that is only being looked at.
  if (intent_.kind == Kind::Leaderboard) return on_intent_response({});
  if (intent_.kind == Kind::PeekSolo)
    return get_session().peek_solo(
        identity_.get_public_key(),
        std::bind_front(&ConnectionController::on_intent_response, this));
  sign_in(false);
}

void ConnectionController::on_signed_in(const pb::Response& response) {
  const pb::ErrorCode code = response.error().code();
  if (code == pb::ERROR_ALREADY_SIGNED_IN) return;  // An earlier sign-in has succeeded.
  name_error_.reset();
  error_.reset();
  if (code == pb::ERROR_NAME_TAKEN || code == pb::ERROR_CLAIM_PENDING)
    name_error_ = response.error();
  if (code == pb::ERROR_CLAIM_PENDING) sign_in_retry_at_ = Clock::now() + kClaimPollInterval;
  response.has_error() ? on_intent_response(response) : run_intent(response.signed_in().in_room());
}

void ConnectionController::run_intent(bool in_room) {
  const auto callback = std::bind_front(&ConnectionController::on_intent_response, this);
  switch (intent_.kind) {
    case Kind::Solo:
      return get_session().play_solo(std::nullopt, callback);
    case Kind::Ghost:
      return get_session().play_ghost(intent_.race_id, intent_.player_id, callback);
    case Kind::JoinRoom:
      return intent_.code.empty() ? get_session().join_room(intent_.room_id, callback)
                                  : get_session().join_by_code(intent_.code, callback);
    default:
      break;
  }
  // An existing room membership takes precedence. The response to this request arrives after the
  // Room message.
  if (in_room) {
    return get_session().list_rooms(0, [this, callback](const pb::Response& response) {
      const pb::Room* room = get_session().get_room();
      const bool single_player = room != nullptr && room->code().empty();
      const bool seeks_rivals = intent_.kind == Kind::QuickJoin || intent_.kind == Kind::RaceBots;
      const bool lacks_rivals =
          seeks_rivals && room != nullptr && is_deserted(*room, get_session().get_player_id());
      const bool matches_intent =
          intent_.kind == Kind::Rejoin ||
          (single_player ? intent_.kind == Kind::Daily &&
                               room->options().mode() == pb::MODE_DAILY && room->racing()
                         : intent_.kind != Kind::Daily && !lacks_rivals);
      if (matches_intent || response.has_error()) return callback(response);
      get_session().leave_room({});
      run_intent(false);
    });
  }
  switch (intent_.kind) {
    case Kind::OpenRoom:
      return open_room(defaults_, callback);
    case Kind::RaceBots:
      return open_room(defaults_, std::bind_front(&ConnectionController::add_bots, this));
    case Kind::QuickJoin:
      return join_any_room(callback);
    case Kind::Daily:
      return get_session().play_daily(callback);
    case Kind::JoinOnlyRoom:
      return get_session().list_rooms(0, std::bind_front(&ConnectionController::on_rooms, this));
    default:
      return on_intent_response({});
  }
}

void ConnectionController::add_bots(const pb::Response& response) {
  // The expert would win nearly every first race. It is a click away in the lobby.
  for (size_t level = 0; !response.has_error() && level + 1 < kBotLevels.size(); ++level)
    get_session().add_bot(level, {});
  on_intent_response(response);
}

void ConnectionController::on_rooms(const pb::Response& response) {
  const auto& rooms = response.rooms().rooms();
  if (rooms.size() == 1)
    return get_session().join_room(
        rooms[0].id(), std::bind_front(&ConnectionController::on_intent_response, this));
  if (!response.has_error()) intent_.kind = Kind::Browse;
  on_intent_response(response);
}

void ConnectionController::on_intent_response(const pb::Response& response) {
  if (response.error().code() == pb::ERROR_OFFLINE) {
    is_intent_interrupted_ = !intent_complete_ || intent_.kind == Kind::Solo;
    return;
  }
  if (response.has_solo_game()) saved_solo_ = response.solo_game();
  if (response.has_error()) error_ = translate_error(response.error());
  intent_complete_ |= !response.has_error();
}

}  // namespace race2048::client
