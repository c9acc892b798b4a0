// The requests that a Session can make.
#include <google/protobuf/util/message_differencer.h>

#include "client/model/session.h"
#include "shared/wire/convert.h"
#include "shared/wire/errors.h"

namespace race2048::client {
namespace {

void fill_open_room(pb::OpenRoom& room, const std::string& name, const RaceOptions& options,
                    const pb::RoomSettings& settings) {
  room.set_name(name);
  *room.mutable_settings() = settings;
  *room.mutable_options() = to_proto(options);
}

google::protobuf::FieldMask make_difference_mask(const google::protobuf::Message& before,
                                                 const google::protobuf::Message& after) {
  google::protobuf::FieldMask mask;
  google::protobuf::util::MessageDifferencer differencer;
  // A proto3 field at its default value is absent, and must compare as that value.
  differencer.set_message_field_comparison(google::protobuf::util::MessageDifferencer::EQUIVALENT);
  for (int index = 0; index < before.GetDescriptor()->field_count(); ++index) {
    const auto* field = before.GetDescriptor()->field(index);
    if (!differencer.CompareWithFields(before, after, {field}, {field}))
      mask.add_paths(field->name());
  }
  return mask;
}

}  // namespace

pb::Request Session::make_sign_in_request(const Credentials& credentials) const {
  pb::Request request;
  pb::SignIn& sign_in = *request.mutable_sign_in();
  sign_in.set_public_key(credentials.identity.get_public_key());
  sign_in.set_signature(
      credentials.identity.sign_challenge(get_welcome()->server_id(), get_welcome()->challenge()));
  sign_in.set_name(credentials.name);
  sign_in.set_bot(credentials.bot);
  return request;
}

void Session::sign_in(const Identity& identity, const std::string& name, bool bot,
                      ResponseCallback callback, bool claim) {
  const Credentials credentials{identity, name, bot};
  if (!player_) credentials_ = credentials;
  pb::Request request = make_sign_in_request(credentials);
  request.mutable_sign_in()->set_claim(claim);
  submit_request(std::move(request), std::move(callback));
}

void Session::leave_room(ResponseCallback callback) {
  leaving_ = true;
  pb::Request request;
  request.mutable_leave_room();
  submit_request(std::move(request),
                 [this, callback = std::move(callback)](const pb::Response& response) {
                   leaving_ = response.error().code() == pb::ERROR_OFFLINE;
                   clear_room_state();
                   if (callback) callback(response);
                 });
}

void Session::play_solo(const std::optional<RaceOptions>& options, ResponseCallback callback) {
  pb::Request request;
  pb::PlaySolo& play = *request.mutable_play_solo();
  if (options) *play.mutable_options() = to_proto(*options);
  submit_request(std::move(request), std::move(callback));
}

void Session::list_rooms(uint32_t after_id, ResponseCallback callback) {
  pb::Request request;
  request.mutable_list_rooms()->set_after_id(after_id);
  submit_request(std::move(request), std::move(callback));
}

void Session::request_leaderboard(const pb::GetLeaderboard& query, ResponseCallback callback) {
  pb::Request request;
  *request.mutable_get_leaderboard() = query;
  submit_request(std::move(request), std::move(callback));
}

void Session::request_player_page(const pb::GetPlayer& query, ResponseCallback callback) {
  pb::Request request;
  *request.mutable_get_player() = query;
  submit_request(std::move(request), std::move(callback));
}

void Session::send_host_command(const pb::HostCommand& command, ResponseCallback callback) {
  pb::Request request;
  *request.mutable_host() = command;
  submit_request(std::move(request), std::move(callback));
}

void Session::open_room(const std::string& name, const RaceOptions& options,
                        ResponseCallback callback, const pb::RoomSettings& settings,
                        bool always_new) {
  pb::Request request;
  request.mutable_open_room()->set_always_new(always_new);
  fill_open_room(*request.mutable_open_room(), name, options, settings);
  submit_request(std::move(request), std::move(callback));
}

void Session::join_any_room(const std::string& name_if_new, const RaceOptions& options,
                            ResponseCallback callback, const pb::RoomSettings& settings) {
  pb::Request request;
  fill_open_room(*request.mutable_quick_join()->mutable_otherwise(), name_if_new, options,
                 settings);
  submit_request(std::move(request), std::move(callback));
}

void Session::join_room(uint32_t id, ResponseCallback callback) {
  pb::Request request;
  request.mutable_join_room()->set_room_id(id);
  submit_request(std::move(request), std::move(callback));
}

void Session::join_by_code(const std::string& code, ResponseCallback callback) {
  pb::Request request;
  request.mutable_join_room()->set_code(code);
  submit_request(std::move(request), std::move(callback));
}

void Session::set_ready(bool ready, ResponseCallback callback) {
  pb::Request request;
  request.mutable_set_ready()->set_ready(ready);
  submit_request(std::move(request), std::move(callback));
}

void Session::set_ready_for_options(const RaceOptions& shown_options, ResponseCallback callback) {
  if (room_ && get_room_options(*room_) != shown_options) {
    pb::Response response;
    *response.mutable_error() =
        make_error(pb::ERROR_OPTIONS_CHANGED, LocalizedMessage{"room.options_changed"});
    if (callback) callback(response);
    return;
  }
  pb::Request request;
  request.mutable_set_ready()->set_ready(true);
  // A change that the owner has not yet received is the owner's own.
  if (room_ && !is_owner())
    request.mutable_set_ready()->set_options_revision(room_->options_revision());
  submit_request(std::move(request), std::move(callback));
}

void Session::set_spectator(bool spectator, ResponseCallback callback) {
  pb::Request request;
  request.mutable_set_spectator()->set_spectator(spectator);
  submit_request(std::move(request), std::move(callback));
}

void Session::send_chat(const std::string& text, ResponseCallback callback) {
  pb::Request request;
  request.mutable_say()->set_text(text);
  submit_request(std::move(request), std::move(callback));
}

void Session::set_options(const RaceOptions& options, ResponseCallback callback) {
  pb::Request request;
  *request.mutable_set_options()->mutable_options() = to_proto(options);
  submit_request(std::move(request), std::move(callback));
}

void Session::set_room_settings(const pb::RoomSettings& settings, ResponseCallback callback) {
  pb::Request request;
  *request.mutable_set_room()->mutable_settings() = settings;
  submit_request(std::move(request), std::move(callback));
}

void Session::update_options(const RaceOptions& before, const RaceOptions& after,
                             ResponseCallback callback) {
  pb::Request request;
  pb::SetOptions& update = *request.mutable_set_options();
  *update.mutable_options() = to_proto(after);
  *update.mutable_update_mask() = make_difference_mask(to_proto(before), update.options());
  submit_request(std::move(request), std::move(callback));
}

void Session::update_room_settings(const pb::RoomSettings& before, const pb::RoomSettings& after,
                                   ResponseCallback callback) {
  pb::Request request;
  *request.mutable_set_room()->mutable_settings() = after;
  *request.mutable_set_room()->mutable_update_mask() = make_difference_mask(before, after);
  submit_request(std::move(request), std::move(callback));
}

void Session::renew_code(ResponseCallback callback) {
  pb::Request request;
  request.mutable_renew_code();
  submit_request(std::move(request), std::move(callback));
}

void Session::start_race(ResponseCallback callback) {
  pb::Request request;
  request.mutable_start_race();
  submit_request(std::move(request), std::move(callback));
}

void Session::end_race(ResponseCallback callback) {
  pb::Request request;
  request.mutable_end_race();
  submit_request(std::move(request), std::move(callback));
}

void Session::kick_player(uint64_t player, ResponseCallback callback) {
  pb::Request request;
  request.mutable_kick()->set_player_id(player);
  submit_request(std::move(request), std::move(callback));
}

void Session::play_daily(ResponseCallback callback) {
  pb::Request request;
  request.mutable_play_daily();
  submit_request(std::move(request), std::move(callback));
}

void Session::play_ghost(const std::string& race_id, uint64_t player, ResponseCallback callback) {
  pb::Request request;
  request.mutable_play_ghost()->set_race_id(race_id);
  request.mutable_play_ghost()->set_player_id(player);
  submit_request(std::move(request), std::move(callback));
}

void Session::add_bot(size_t level, ResponseCallback callback) {
  pb::Request request;
  request.mutable_add_bot()->set_level(static_cast<uint32_t>(level));
  submit_request(std::move(request), std::move(callback));
}

void Session::request_replay_chunk(const pb::GetReplay& query, ResponseCallback callback) {
  pb::Request request;
  *request.mutable_get_replay() = query;
  submit_request(std::move(request), std::move(callback));
}

void Session::resign_race(ResponseCallback callback) {
  pb::Request request;
  request.mutable_resign();
  submit_request(std::move(request), std::move(callback));
}

void Session::peek_solo(const std::string& public_key, ResponseCallback callback) {
  pb::Request request;
  request.mutable_peek_solo()->set_public_key(public_key);
  submit_request(std::move(request), std::move(callback));
}

}  // namespace race2048::client
