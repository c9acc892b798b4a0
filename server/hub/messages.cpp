#include "server/hub/messages.h"

#include "shared/replay/sort_key.h"
#include "shared/wire/convert.h"

namespace race2048::server {

static_assert(static_cast<int>(MoveOutcome::NotRacing) == pb::MoveOutcome_MAX);

pb::Response make_error_response(pb::ErrorCode code, const Error& error) {
  pb::Response response;
  *response.mutable_error() = make_error(code, error);
  return response;
}

pb::Response make_invalid_argument_error(const Error& reason) {
  return make_error_response(pb::ERROR_INVALID_ARGUMENT, reason);
}

pb::Response make_unsupported_error() {
  return make_error_response(pb::ERROR_UNSUPPORTED,
                             "This server does not support this request kind.");
}

pb::Response make_race_running_error() {
  return make_error_response(pb::ERROR_RACE_RUNNING, LocalizedMessage{"race.running"});
}

pb::Response make_server_full_error() {
  return make_error_response(pb::ERROR_SERVER_FULL, LocalizedMessage{"server.full"});
}

pb::Response make_storage_unavailable_error() {
  return make_error_response(pb::ERROR_STORAGE_UNAVAILABLE,
                             LocalizedMessage{"server.storage_backlog"});
}

std::optional<MoveInput> read_move(const pb::Move& move) {
  if (move.undo()) return MoveInput{move.attempt(), move.sequence(), Action::Undo, move.race()};
  const auto direction = read_direction(move.direction());
  if (!direction) return std::nullopt;
  return MoveInput{move.attempt(), move.sequence(), to_move_action(*direction), move.race()};
}

pb::RoomSummary make_room_summary(const Room& room) {
  pb::RoomSummary out;
  out.set_id(static_cast<uint32_t>(room.get_id()));
  out.set_name(room.get_name());
  *out.mutable_options() = to_proto(room.get_options());
  out.set_players(static_cast<uint32_t>(room.count_members(pb::ROLE_PLAYER)));
  out.set_spectators(static_cast<uint32_t>(room.count_members(pb::ROLE_SPECTATOR) +
                                           room.count_members(pb::ROLE_QUEUED)));
  out.set_locked(room.get_settings().locked());
  out.set_racing(room.get_race() != nullptr);
  return out;
}

void write_lane(const Race& race, Seat seat, std::optional<Seat> viewer, pb::Lane& out,
                bool include_tile_moves) {
  const RaceOptions& options = race.get_setup().options;
  write_lane_state(race.get_state().lanes[seat], options.mode,
                   !options.hide_boards || viewer == seat || race.has_ended(), out);
  out.set_seat(seat);
  out.set_sequence(race.get_sequences()[seat]);
  out.set_place(race.get_place(seat));
  out.clear_travels();
  const auto direction = include_tile_moves ? read_direction(out.last_move()) : std::nullopt;
  if (!direction) return;
  for (const auto [from, to] : trace_slide(race.get_previous_board(seat), *direction)) {
    if (from != to) out.mutable_travels()->append({static_cast<char>(from), static_cast<char>(to)});
  }
}

pb::ServerMessage make_welcome_event(const Environment& environment, const std::string& challenge) {
  pb::ServerMessage message;
  pb::Welcome& out = *message.mutable_welcome();
  out.set_protocol_version(kProtocolVersion);
  out.set_server_id(environment.server_id);
  out.set_server_name(environment.server_name);
  out.set_challenge(challenge);
  for (const std::string& address : environment.get_lan_addresses()) out.add_addresses(address);
  for (const std::string& base_url : environment.get_base_urls()) out.add_sites(base_url);
  return message;
}

pb::ServerMessage make_pong_event() {
  pb::ServerMessage message;
  message.mutable_pong();
  return message;
}

pb::ServerMessage make_room_event(const Room& room) {
  pb::ServerMessage message;
  *message.mutable_room() = room.to_message();
  return message;
}

pb::ServerMessage make_race_event(const Race& race, std::optional<Seat> viewer, Instant now) {
  const RaceSetup& setup = race.get_setup();
  pb::ServerMessage message;
  pb::Race& out = *message.mutable_race();
  out.set_number(setup.number);
  *out.mutable_options() = to_proto(setup.options);
  out.set_seed_hash(to_string(hash_seed(setup.seed)));
  // Rounded down, so that no client starts before the server.
  out.set_clock_ms(race.is_self_paced() ? 0 : static_cast<int32_t>(race.get_clock(now).count()));
  out.set_start_ms(race.is_self_paced() ? 0 : race.get_start_time().count());
  out.set_interrupted(race.get_state().interrupted);
  out.set_id(to_string(setup.id));
  out.set_deadline_ms(race.get_deadline().count());
  for (size_t seat = 0; seat < setup.racers.size(); ++seat) {
    *out.add_racers() = to_player_message(setup.racers[seat]);
    write_lane(race, static_cast<Seat>(seat), viewer, *out.add_lanes());
  }
  out.set_moves_per_second(static_cast<uint32_t>(setup.move_rate.per_second));
  out.set_move_burst(setup.move_rate.burst);
  return message;
}

pb::ServerMessage make_deadline_event(const Race& race) {
  pb::ServerMessage message;
  message.mutable_deadline()->set_deadline_ms(race.get_deadline().count());
  return message;
}

pb::ServerMessage make_results_event(const Race& race) {
  pb::ServerMessage message;
  pb::Results& out = *message.mutable_results();
  out.set_race_id(to_string(race.get_setup().id));
  if (!get_mode_info(race.get_setup().options.mode).has_daily_seed)
    out.set_seed(to_string(race.get_setup().seed));
  out.set_step_ms(race.get_chart().get_step().count());
  out.set_duration_ms(race.get_last_event_time().count());
  out.set_called_off(race.get_abort_kind() != AbortKind::None);
  out.set_is_void(race.get_abort_kind() == AbortKind::Void);
  const std::vector<Standing> standings = race.get_standings();
  out.set_interrupted(std::ranges::contains(standings, true, &Standing::was_interrupted));
  for (const Standing& standing : standings) {
    pb::Performance& entry = *out.add_standings();
    *entry.mutable_player() = to_player_message(standing.player);
    entry.set_rank(standing.place);
    entry.set_score(standing.game.score);
    entry.set_time_ms(standing.time.value_or(RaceTime()).count());
    entry.set_moves(standing.game.turn);
    write_board(standing.game.board, *entry.mutable_board());
    entry.set_left(standing.left);
    for (const uint64_t score :
         race.get_chart().get_scores(race.get_order()[standing.place - 1], race.get_state()))
      entry.add_scores(score);
  }
  return message;
}

pb::ServerMessage make_save_status_event(std::string race_id, bool saved,
                                         std::span<const pb::Record> records) {
  pb::ServerMessage message;
  pb::SaveStatus& out = *message.mutable_save_status();
  out.set_race_id(std::move(race_id));
  out.set_saved(saved);
  out.mutable_records()->Add(records.begin(), records.end());
  return message;
}

pb::ServerMessage make_chat_event(uint32_t number, const Player& player, std::string text) {
  pb::ServerMessage message;
  message.mutable_chat()->set_number(number);
  *message.mutable_chat()->mutable_player() = to_player_message(player);
  message.mutable_chat()->set_text(std::move(text));
  return message;
}

pb::ServerMessage make_kicked_event() {
  pb::ServerMessage message;
  message.mutable_kicked();
  return message;
}

pb::ServerMessage make_leaderboard_changed_event() {
  pb::ServerMessage message;
  message.mutable_leaderboard_changed();
  return message;
}

}  // namespace race2048::server
