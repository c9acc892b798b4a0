// Fuzz targets for network messages and stored races.
#include <google/protobuf/text_format.h>
#include <gtest/gtest.h>

#include "client/model/playback.h"
#include "client/model/server_list.h"
#include "shared/replay/event_log.h"
#include "shared/report/listings.h"
#include "shared/wire/discovery.h"
#include "shared/wire/framing.h"
#include "shared/wire/validate.h"
#include "tests/fuzz/targets.h"
#include "tests/support/replay_builder.h"
#include "tests/support/simulation.h"
#include "tests/support/temp_dir.h"

namespace race2048 {
namespace {

using namespace std::chrono_literals;

template <class Message>
std::string encode_text_frames(std::initializer_list<std::string> texts) {
  std::string bytes;
  for (const std::string& text : texts) {
    Message message;
    require_true(google::protobuf::TextFormat::ParseFromString(text, &message));
    bytes += encode_frame(message);
  }
  return bytes;
}

std::vector<std::string> read_payloads(std::string_view bytes, size_t max_chunk_bytes = SIZE_MAX) {
  FrameReader reader(limits::kMaxClientFrameBytes);
  std::vector<std::string> payloads;
  for (std::string_view payload;;) {
    const FrameReader::ReadResult read_result = reader.read_frame(payload);
    if (read_result == FrameReader::ReadResult::Frame) {
      payloads.emplace_back(payload);
      continue;
    }
    if (read_result == FrameReader::ReadResult::TooLarge || bytes.empty()) return payloads;
    const std::span<char> buffer = reader.prepare_buffer();
    const size_t copied = bytes.copy(buffer.data(), std::min(buffer.size(), max_chunk_bytes));
    require_true(copied > 0);
    reader.commit_bytes(copied);
    bytes.remove_prefix(copied);
  }
}

// Framing must not depend on the chunk size, and any datagram must be safe to decode.
void fuzz_frames_and_datagrams(std::string_view input) {
  require_true(read_payloads(input) == read_payloads(input, 1 + input.size() % 7));
  std::ignore = decode_discovery_request(input);
  pb::DiscoveryAnswer answer;
  if (!decode_message(input, answer) || !is_valid(answer)) return;
  client::ServerList().on_answer(answer, "10.0.0.1", {}, {});
  const std::vector rooms(answer.rooms().begin(), answer.rooms().end());
  render_report(make_rooms_table(rooms), Format::Json);
}

void fuzz_stored_race(std::string_view input) {
  const std::vector<std::string> parts = read_payloads(input);
  pb::RaceHeader header;
  pb::EventLog log;
  if (parts.size() < 2 || !decode_message(parts[0], header) || !decode_message(parts[1], log))
    return;
  const auto start = start_race(header);
  const auto events = decode_events(log);
  if (!start || !events) return;
  pb::EventLog reencoded;
  encode_events(*events, reencoded);
  require_true(*decode_events(reencoded) == *events);
  std::ignore = replay_events(*start, *events);
}

// Reads `input` both unmodified and wrapped with a valid checksum.
void fuzz_replay_file(std::string_view input) {
  std::ignore = read_replay(input);
  auto replay = read_replay(wrap_replay_payload(std::string(input)));
  if (!replay) return;
  client::Playback playback(std::make_shared<const Replay>(*replay), 0);
  playback.seek(playback.get_duration());
  playback.seek_adjacent_move(false);
  client::extract_moves(*replay, 0);
  client::compute_splits(*replay, 0);
}

std::string make_replay_seed() {
  const std::string file = read_file(RACE2048_SOURCE_DIR "/tests/fixtures/format-1.r2048");
  return file.substr(7, file.size() - 7 - 16);
}

// Two clients alternately send the messages in `input`. The simulation validates every response.
void fuzz_client_messages(std::string_view input) {
  Simulation simulation;
  const std::array clients{&simulation.enter_room("maple"), &simulation.enter_room("comet")};
  size_t count = 0;
  for (const std::string& payload : read_payloads(input)) {
    pb::ClientMessage message;
    if (!decode_message(payload, message)) break;
    clients[count++ % 2]->send_message(message);
    simulation.run_for(1600ms);
  }
  simulation.restart_server(Simulation::ShutdownKind::Stopped, 1s);
  simulation.run_for(limits::kSeatTimeout);
  require_true(!testing::Test::HasFailure());
}

void fuzz_server_messages(std::string_view input) {
  client::Session session([](const pb::ClientMessage& /*message*/) {});
  client::BotPlayer bot(session, kEasy, 1);
  Instant now(1h);
  for (const std::string& payload : read_payloads(input)) {
    pb::ServerMessage message;
    if (!decode_message(payload, message) || !is_valid(message)) return;
    if (message.has_goodbye()) session.on_disconnected();
    session.handle_message(message, now += 100ms);
    session.process_timers(now);
    bot.update(now);
    if (message.has_welcome()) session.sign_in(Identity({}), "maple", false, {});
    if (const client::RaceView* race = session.get_race()) race->get_seats_by_place();
    const auto& entries = message.response().leaderboard().entries();
    const auto& games = message.response().player_page().history();
    render_report(make_standings_table(message.results()), Format::Table);
    render_report(make_leaderboard_table(std::vector(entries.begin(), entries.end()), {}),
                  Format::Json);
    render_report(make_history_table(std::vector(games.begin(), games.end())), Format::Csv);
  }
}

std::vector<std::string> make_client_seeds() {
  const auto move = [](int sequence) {
    return "move {race: 1 direction: DIRECTION_LEFT sequence: " + std::to_string(sequence) + "}";
  };
  return {encode_text_frames<pb::ClientMessage>(
              {"request {set_options {options {mode: MODE_BATTLE size: 3 hide_boards: true}}}",
               "request {set_ready {ready: true}}", "request {start_race {}}",
               "request {say {text: 'hi'}}", "request {add_bot {level: 1}}",
               "request {get_replay {}}", move(1), move(2), "request {end_race {}}",
               "request {get_player {name: 'maple'}}", "request {kick {player_id: 2}}",
               "request {get_leaderboard {measure: MEASURE_RATING watch: true offset: 1}}"}),
          encode_text_frames<pb::ClientMessage>(
              {"request {play_solo {options {practice: true}}}", "request {play_daily {}}", move(1),
               "request {join_room {code: 'BBBBBB'}}", "move {race: 1 sequence: 2 undo: true}",
               "request {quick_join {otherwise {name: 'x' settings {series: 2}}}}",
               "request {resign {}}", "request {host {token: 'token' strike: 1}}",
               "request {host {token: 'token' rename {name: 'comet' new_name: 'x'}}}",
               "request {set_spectator {spectator: true}}",
               "request {host {token: 'token' ban: 'x'}}"})};
}

std::vector<std::string> make_server_seeds() {
  const std::string lane = R"({board: "\1\0\0\0\201\0\0\0\1" place: 1})";
  const std::string signed_in = "response {id: 2 signed_in {player {id: 1} in_room: true}}";
  const std::string race =
      "race {id: 'r' options {size: 3} deadline_ms: 9999 moves_per_second: 9 move_burst: 9 racers "
      "{id: 1} lanes " +
      lane + "}";
  return {encode_text_frames<pb::ServerMessage>(
      {"welcome {}", signed_in, "room {racing: true members {player {id: 1}} series {scores {}}}",
       race, "answer {sequence: 1 lane " + lane + "}", "lane " + lane, "goodbye {}", "welcome {}",
       signed_in, race, "chat {text: 'hi'}", "deadline {deadline_ms: 1}",
       "results {race_id: 'r' standings {player {id: 1} scores: 4}}",
       "save_status {race_id: 'r' records {}}", "kicked {}",
       "response {leaderboard {entries {played_at: 1}}}", "response {player_page {history {}}}"})};
}

}  // namespace

std::vector<FuzzTarget> get_wire_targets() {
  return {
      {"frames_and_datagrams",
       fuzz_frames_and_datagrams,
       {encode_discovery_request(7), "\1a\3abc",
        encode_text_frames<pb::DiscoveryAnswer>(
            {"port: 1 server_name: 'den' rooms {name: 'x' options {size: 5}}"})
            .substr(1)}},
      {"stored_race",
       fuzz_stored_race,
       {encode_text_frames<pb::RaceHeader>(
            {"options {mode: MODE_BATTLE size: 3} racers {} racers {bot: true} seed: '" +
             std::string(32, 's') + "'"}) +
        encode_text_frames<pb::EventLog>(
            {"delay_ms: [1, 2, 3, 4, 5] seat: [0, 1, 0, 1, 0] target: 1 action: [ACTION_FIRE, "
             "ACTION_LAND, ACTION_SHOWER, ACTION_LEFT, ACTION_OUT]"})}},
      {"replay_file", fuzz_replay_file, {make_replay_seed()}},
      {"client_messages", fuzz_client_messages, make_client_seeds()},
      {"server_messages", fuzz_server_messages, make_server_seeds()},
  };
}

}  // namespace race2048
