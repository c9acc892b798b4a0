#include "client/model/session.h"

#include <algorithm>

#include "shared/wire/convert.h"
#include "shared/wire/errors.h"
#include "shared/wire/limits.h"

namespace race2048::client {
namespace {

pb::Response make_offline_response() {
  pb::Response response;
  response.mutable_error()->set_code(pb::ERROR_OFFLINE);
  response.mutable_error()->set_message(tr("The connection is lost, so that has to wait."));
  return response;
}

}  // namespace

Session::Session(SendCallback send) : send_(std::move(send)) { on_new_connection(); }

void Session::handle_message(const pb::ServerMessage& message, Instant now) {
  last_received_at_ = now;
  switch (message.kind_case()) {
    case pb::ServerMessage::kWelcome:
      return on_welcome(message.welcome());
    case pb::ServerMessage::kResponse:
      return on_response(message.response());
    case pb::ServerMessage::kRoom:
      return on_room(message.room(), now);
    case pb::ServerMessage::kChat:
      return chat_.on_message(message.chat());
    case pb::ServerMessage::kKicked:
      return handle_eviction(tr_noop("The host has removed you from that room."));
    case pb::ServerMessage::kRace:
      return on_race(message.race(), now);
    case pb::ServerMessage::kAnswer:
      if (race_) race_->on_answer(message.answer(), now);
      break;
    case pb::ServerMessage::kLane:
      if (race_) race_->on_lane(message.lane());
      break;
    case pb::ServerMessage::kDeadline:
      if (race_) race_->on_deadline(Millis(message.deadline().deadline_ms()));
      break;
    case pb::ServerMessage::kResults:
      return on_results(message.results());
    case pb::ServerMessage::kSaveStatus:
      return on_save_status(message.save_status());
    case pb::ServerMessage::kLeaderboardChanged:
      ++leaderboard_version_;
      break;
    case pb::ServerMessage::kGoodbye:  // ServerConnection handles this and kPong.
    case pb::ServerMessage::kPong:
    case pb::ServerMessage::KIND_NOT_SET:
      break;
  }
}

void Session::process_timers(Instant now) {
  if (now >= retry_at_) resume_session();
  if (!race_ || outcome_) return;
  for (const pb::Move& move : race_->take_resends(now)) {
    pb::ClientMessage message;
    *message.mutable_move() = move;
    send_(message);
  }
}

void Session::on_disconnected() {
  online_ = false;
  resume_error_.reset();
  retry_at_ = next_race_at_ = kNever;
  if (race_) race_->suspend();
  for (const auto& [id, callback] : std::exchange(response_callbacks_, {}))
    callback(make_offline_response());
}

void Session::on_new_connection() {
  pb::ClientMessage message;
  message.mutable_hello()->set_protocol_version(kProtocolVersion);
  send_(message);
}

const pb::Room::Member* Session::find_member(uint64_t player) const {
  return room_ ? find_room_member(*room_, player) : nullptr;
}

bool Session::is_owner() const { return room_ && room_->owner_id() == get_player_id(); }

bool Session::can_start_race() const {
  return is_owner() || (room_ && room_->acting_owner_id() == get_player_id());
}

bool Session::is_ready() const {
  const pb::Room::Member* own = find_member(get_player_id());
  return own != nullptr && own->ready();
}

bool Session::has_seat() const {
  const pb::Room::Member* own = find_member(get_player_id());
  return own != nullptr && own->role() == pb::ROLE_PLAYER;
}

bool Session::has_other_members() const {
  return room_ && std::ranges::any_of(room_->members(), [&](const pb::Room::Member& member) {
           return member.player().id() != get_player_id() && !is_server_bot(member.player().id());
         });
}

int Session::get_player_count() const {
  if (!room_) return 0;
  return static_cast<int>(
      std::ranges::count(room_->members(), pb::ROLE_PLAYER, &pb::Room::Member::role));
}

int Session::count_other_ready_players() const {
  if (!room_) return 0;
  const auto ready = std::ranges::count_if(room_->members(), &pb::Room::Member::ready);
  return static_cast<int>(ready) - (is_ready() ? 1 : 0);
}

void Session::submit_request(pb::Request request, ResponseCallback callback) {
  if (online_) return send_request(std::move(request), std::move(callback));
  if (callback) callback(make_offline_response());
}

void Session::send_request(pb::Request request, ResponseCallback callback) {
  request.set_id(++last_request_id_);
  if (callback) response_callbacks_.emplace(request.id(), std::move(callback));
  pb::ClientMessage message;
  *message.mutable_request() = std::move(request);
  send_(message);
}

InputResult Session::submit_input(std::optional<Direction> direction, Instant now) {
  if (!race_ || outcome_) return InputResult::NotAllowed;
  RaceView& race = *race_;
  if (race.is_suspended()) return InputResult::Offline;
  process_timers(now);
  pb::ClientMessage message;
  pb::Move& move = *message.mutable_move();
  const InputResult result =
      direction ? race.submit_move(*direction, now, move) : race.submit_undo(now, move);
  if (result == InputResult::Sent) send_(message);
  return result;
}

void Session::on_welcome(const pb::Welcome& welcome) {
  if (welcome_ && welcome_->server_id() != welcome.server_id()) {
    resume_error_ = tr_noop("Another server now answers at that address.");
    return;
  }
  welcome_ = welcome;
  resume_session();
}

void Session::resume_session() {
  retry_at_ = kNever;
  const auto callback = std::bind_front(&Session::on_resume_response, this);
  if (!online_ && credentials_) return send_request(make_sign_in_request(*credentials_), callback);
  if (race_ && !outcome_ && race_->is_suspended()) play_solo(race_->get_options(), callback);
}

void Session::on_resume_response(const pb::Response& response) {
  constexpr Millis kRetryAfter{1000};
  const pb::ErrorCode code = response.error().code();
  if (code == pb::ERROR_STORAGE_UNAVAILABLE || code == pb::ERROR_SERVER_FULL ||
      code == pb::ERROR_TOO_FAST) {
    retry_at_ = last_received_at_ + kRetryAfter;
  } else if (response.has_error() && code != pb::ERROR_OFFLINE) {
    resume_error_ = translate_error(response.error());
  }
  if (!response.has_signed_in()) return;

  online_ = true;
  saving_failing_ = false;
  ++leaderboard_version_;
  if (leaving_) return leave_room({});
  if (response.signed_in().in_room() || !room_) return;
  if (room_->options().mode() == pb::MODE_SOLO) return resume_session();
  handle_eviction(tr_noop("You were away for too long, and your place is gone."));
}

void Session::on_response(const pb::Response& response) {
  if (response.has_signed_in()) player_ = response.signed_in().player();
  if (const auto pending = response_callbacks_.extract(response.id())) pending.mapped()(response);
}

void Session::on_room(const pb::Room& room, Instant now) {
  if (!player_) return;  // So a room implies a player.
  const bool was_suspended = race_ && !outcome_ && race_->is_suspended();
  // A resumed solo game gets a new room.
  const bool same_game = was_suspended && room.options().mode() == pb::MODE_SOLO;
  if (room_ && !same_game) {
    room_->id() == room.id() ? chat_.on_room(*room_, room, get_player_id()) : clear_room_state();
    if (was_suspended && !room.racing()) race_.reset();
  }
  room_ = room;
  next_race_at_ = room.starts_in_ms() > 0 ? now + Millis(room.starts_in_ms()) : kNever;
}

void Session::on_race(const pb::Race& race, Instant now) {
  if (!room_) return;  // So a race implies a room.
  if (race_ && race_->is_same_race(race)) {
    // A server that crashed before saving the results resumes the race from just before its end.
    const bool is_rerun = outcome_ && get_room()->racing();
    race_->resume(race, now);
    if (!is_rerun) return;
    if (own_outcome_ && own_outcome_->results.race_id() == race.id()) own_outcome_.reset();
  } else {
    race_.emplace(race, get_player_id(), now);
  }
  outcome_.reset();
  ++race_generation_;
}

void Session::on_results(const pb::Results& results) {
  if (!race_) return;
  RaceOutcome outcome{race_->get_options(), results, race_->verify_seed(results.seed())};
  for (const pb::Performance& standing : results.standings()) {
    if (standing.player().id() == get_player_id()) outcome.own = standing;
  }
  if (outcome.own) own_outcome_ = outcome;
  outcome_ = std::move(outcome);
}

void Session::on_save_status(const pb::SaveStatus& status) {
  if (status.race_id().empty()) saving_failing_ = !status.saved();
  for (std::optional<RaceOutcome>* stored_outcome : {&outcome_, &own_outcome_}) {
    std::optional<RaceOutcome>& outcome = *stored_outcome;
    if (!outcome || outcome->results.race_id() != status.race_id()) continue;
    RaceOutcome& ended = *outcome;
    ended.save_state =
        status.saved() ? RaceOutcome::SaveState::Saved : RaceOutcome::SaveState::Delayed;
    for (const pb::Record& record : status.records()) ended.records[record.player_id()] = record;
  }
}

void Session::handle_eviction(const char* reason) {
  clear_room_state();
  eviction_reason_ = reason;
}

void Session::clear_room_state() {
  room_.reset();
  chat_.clear();
  race_.reset();
  outcome_.reset();
}

}  // namespace race2048::client
