// Each encoder binds every field of its struct, so a new field is a compile error here.
#include "server/store/spool/batch_codec.h"

#include <stdexcept>
#include <utility>

#include "shared/replay/event_log.h"
#include "shared/wire/convert.h"

namespace race2048::server {
namespace {

using Spooled = pb::SpooledBatch;

template <class Holder>
auto get_valid_field(Holder field) {
  if (!field) throw std::invalid_argument("a field of the spooled batch is invalid");
  return *std::move(field);
}

RaceId decode_race_id(const std::string& bytes) { return get_valid_field(to_bytes<RaceId>(bytes)); }

pb::EventLog encode_progress(std::span<const Event> events, const ResumeState& resume_state) {
  const auto& [sequences, clock] = resume_state;
  pb::EventLog out;
  encode_events(events, out);
  out.mutable_sequence()->Add(sequences.begin(), sequences.end());
  out.set_clock_ms(clock.count());
  return out;
}

ResumeState decode_resume_state(const pb::EventLog& log) {
  return {{log.sequence().begin(), log.sequence().end()}, RaceTime(log.clock_ms())};
}

Spooled::Setup encode_setup(const RaceSetup& setup) {
  const auto& [id, number, seed, starts_at, move_rate, options, racers, prepared_at] = setup;
  Spooled::Setup out;
  out.set_race_id(to_string(id));
  *out.mutable_header() = encode_race_header(setup);
  if (prepared_at) out.set_prepared_at(prepared_at->time_since_epoch().count());
  return out;
}

RaceSetup decode_setup(const Spooled::Setup& message) {
  const pb::RaceHeader& header = message.header();
  RaceSetup setup{.id = decode_race_id(message.race_id()),
                  .seed = get_valid_field(to_bytes<Seed>(header.seed())),
                  .options = get_valid_field(read_options(header.options()))};
  for (const pb::Player& racer : header.racers()) setup.racers.push_back(read_player(racer));
  if (message.has_prepared_at())
    setup.prepared_at = WallTime(std::chrono::seconds(message.prepared_at()));
  return setup;
}

Spooled::Chunk encode_chunk(const EventChunk& chunk) {
  const auto& [race, first_event, events, resume_state, opens_journal] = chunk;
  Spooled::Chunk out;
  out.set_race_id(to_string(race));
  out.set_first_event(first_event);
  *out.mutable_log() = encode_progress(events, resume_state);
  out.set_opens_journal(opens_journal);
  return out;
}

EventChunk decode_chunk(const Spooled::Chunk& message) {
  return {decode_race_id(message.race_id()), message.first_event(),
          get_valid_field(decode_events(message.log())), decode_resume_state(message.log()),
          message.opens_journal()};
}

Spooled::Standing encode_standing(const Standing& standing) {
  const auto& [player, place, game, time, sort_key, left, is_active, was_interrupted,
               aborted_race] = standing;
  const auto& [board, score, attempt, turn, largest_merge] = game;
  Spooled::Standing out;
  *out.mutable_player() = to_player_message(player);
  out.set_place(place);
  write_board(board, *out.mutable_board());
  out.set_score(score);
  out.set_attempt(attempt);
  out.set_turn(turn);
  out.set_largest_merge(largest_merge);
  if (time) out.set_time_ms(time->count());
  out.set_sort_key(sort_key);
  out.set_left(left);
  out.set_is_active(is_active);
  out.set_was_interrupted(was_interrupted);
  out.set_aborted_race(aborted_race);
  return out;
}

Standing decode_standing(const Spooled::Standing& message) {
  return {.player = read_player(message.player()),
          .place = message.place(),
          .game = {get_valid_field(read_board(message.board())), message.score(), message.attempt(),
                   message.turn(), static_cast<race2048::Cell>(message.largest_merge())},
          .time = message.has_time_ms() ? std::optional(RaceTime(message.time_ms())) : std::nullopt,
          .sort_key = message.sort_key(),
          .left = message.left(),
          .is_active = message.is_active(),
          .was_interrupted = message.was_interrupted(),
          .aborted_race = message.aborted_race()};
}

Spooled::Snapshot encode_snapshot(const RaceSnapshot& snapshot) {
  const auto& [id, options, log, standings, ended, resume_state, called_off, taken_at] = snapshot;
  Spooled::Snapshot out;
  out.set_race_id(to_string(id));
  *out.mutable_options() = to_proto(options);
  *out.mutable_log() = encode_progress(log, resume_state);
  for (const Standing& standing : standings) *out.add_standings() = encode_standing(standing);
  out.set_ended(ended);
  if (taken_at) out.set_taken_at(taken_at->time_since_epoch().count());
  out.set_abort_kind(std::to_underlying(called_off));
  return out;
}

RaceSnapshot decode_snapshot(const Spooled::Snapshot& message) {
  RaceSnapshot snapshot{.id = decode_race_id(message.race_id()),
                        .options = get_valid_field(read_options(message.options())),
                        .log = get_valid_field(decode_events(message.log())),
                        .ended = message.ended(),
                        .resume_state = decode_resume_state(message.log()),
                        .called_off = static_cast<AbortKind>(message.abort_kind())};
  if (message.has_taken_at())
    snapshot.taken_at = WallTime(std::chrono::seconds(message.taken_at()));
  for (const auto& standing : message.standings())
    snapshot.standings.push_back(decode_standing(standing));
  return snapshot;
}

}  // namespace

pb::RaceHeader encode_race_header(const RaceSetup& setup) {
  pb::RaceHeader header;
  *header.mutable_options() = to_proto(setup.options);
  header.set_seed(to_string(setup.seed));
  for (const Player& racer : setup.racers) *header.add_racers() = to_player_message(racer);
  return header;
}

pb::SpooledBatch encode_batch(const RaceBatch& batch) {
  const auto& [opened, chunks, checkpoints, closed, rooms] = batch;
  Spooled out;
  for (const RaceSetup& setup : opened) *out.add_opened() = encode_setup(setup);
  for (const EventChunk& chunk : chunks) *out.add_chunks() = encode_chunk(chunk);
  for (const RaceSnapshot& race : checkpoints) *out.add_checkpoints() = encode_snapshot(race);
  for (const RaceSnapshot& race : closed) *out.add_closed() = encode_snapshot(race);
  for (const auto& [id, record] : rooms) {
    const auto& [state, race] = record;
    Spooled::RoomRecord& room = *out.add_rooms();
    room.set_id(std::to_underlying(id));
    room.set_state(state);
    if (race) room.set_race_id(to_string(*race));
  }
  return out;
}

std::optional<RaceBatch> decode_batch(const pb::SpooledBatch& message) {
  RaceBatch batch;
  try {
    for (const auto& setup : message.opened()) batch.opened.push_back(decode_setup(setup));
    for (const auto& chunk : message.chunks()) batch.chunks.push_back(decode_chunk(chunk));
    for (const auto& race : message.checkpoints())
      batch.checkpoints.push_back(decode_snapshot(race));
    for (const auto& race : message.closed()) batch.closed.push_back(decode_snapshot(race));
  } catch (const std::invalid_argument&) {
    return std::nullopt;
  }
  for (const auto& room : message.rooms())
    batch.rooms[RoomId{room.id()}] = {room.state(), to_bytes<RaceId>(room.race_id())};
  return batch;
}

}  // namespace race2048::server
