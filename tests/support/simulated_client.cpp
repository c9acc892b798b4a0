#include "tests/support/simulated_client.h"

#include <google/protobuf/text_format.h>
#include <gtest/gtest.h>

#include "shared/wire/convert.h"
#include "shared/wire/framing.h"
#include "shared/wire/validate.h"
#include "tests/support/simulation.h"

namespace race2048 {

void SimulatedClient::send_message(const pb::ClientMessage& message) {
  if (!connected) return;
  if (message.has_move()) moves_sent.emplace_back(received.size(), message.move());
  liveness.on_sent(message, simulation.get_time());
  simulation.send_to_server(connection, message);
}

void SimulatedClient::send_move(uint32_t sequence, Direction direction, uint32_t attempt) {
  pb::ClientMessage message;
  pb::Move& move = *message.mutable_move();
  move.set_race(session->get_race() != nullptr ? session->get_race()->get_number() : 0);
  move.set_attempt(attempt);
  move.set_sequence(sequence);
  move.set_direction(to_proto(direction));
  send_message(message);
}

pb::Response SimulatedClient::send_request(
    const std::function<void(client::Session::ResponseCallback)>& request) {
  const auto response = std::make_shared<std::optional<pb::Response>>();
  request([response](const pb::Response& reply) { *response = reply; });
  EXPECT_TRUE(
      simulation.run_until([&] { return response->has_value(); }, limits::kResponseTimeout));
  return response->value_or(pb::Response());
}

pb::Response SimulatedClient::send_request(const pb::Request& request) {
  pb::ClientMessage message;
  *message.mutable_request() = request;
  const size_t before = get_received_messages(pb::ServerMessage::kResponse).size();
  send_message(message);
  simulation.run_for(Millis(1));
  return get_received_messages(pb::ServerMessage::kResponse).at(before).response();
}

pb::ErrorCode SimulatedClient::request_error_code(const std::string& request_text) {
  pb::Request request;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(request_text, &request))
      << request_text;
  return send_request(request).error().code();
}

void SimulatedClient::start_bot(const BotLevel& level) {
  bot = std::make_unique<client::BotPlayer>(*session, level, limits::kMaxRoomMembers);
  process_timers();
}

void SimulatedClient::disconnect() {
  auto_reconnect = false;
  if (std::exchange(connected, false)) simulation.close_connection(connection);
}

void SimulatedClient::leave_room() {
  send_request([&](const auto& callback) { session->leave_room(callback); });
}

void SimulatedClient::drop_network_for(Clock::duration duration) {
  auto_reconnect = true;
  connection->partitioned = true;
  network_restored_at = std::max(network_restored_at, simulation.get_time() + duration);
}

const client::LaneView& SimulatedClient::get_own_lane() const {
  return session->get_race()->get_lanes()[session->get_race()->get_own_seat().value()];
}

std::vector<pb::ServerMessage> SimulatedClient::get_received_messages(
    pb::ServerMessage::KindCase kind) const {
  std::vector<pb::ServerMessage> messages;
  for (const ReceivedMessage& entry : received) {
    if (entry.message.kind_case() == kind) messages.push_back(entry.message);
  }
  return messages;
}

pb::ErrorCode SimulatedClient::get_goodbye_code() const {
  return received.empty() ? pb::ERROR_UNSPECIFIED : received.back().message.goodbye().code();
}

void SimulatedClient::receive_bytes(std::string_view bytes) {
  FrameReader reader(limits::kMaxServerFrameBytes);
  while (connected) {
    std::string_view payload;
    const FrameReader::ReadResult step = reader.read_frame(payload);
    ASSERT_NE(step, FrameReader::ReadResult::TooLarge);
    if (step == FrameReader::ReadResult::NeedMore) {
      if (bytes.empty()) break;
      const std::span<char> space = reader.prepare_buffer();
      const size_t copied = bytes.copy(space.data(), space.size());
      reader.commit_bytes(copied);
      bytes.remove_prefix(copied);
      continue;
    }
    pb::ServerMessage message;
    ASSERT_TRUE(decode_message(payload, message) && is_valid(message));
    liveness.on_received(message, simulation.get_time());
    if (session) session->handle_message(message, simulation.get_time());
    if (!message.has_pong()) received.push_back({std::move(message), simulation.get_time()});
  }
  process_timers();
}

void SimulatedClient::check_liveness() {
  if (!connected && !auto_reconnect) return;
  if (connected && auto_reconnect && liveness.has_expired(simulation.get_time())) {
    simulation.close_connection(connection);
    on_connection_lost();
  }
  if (sends_pings && liveness.should_ping(simulation.get_time())) {
    pb::ClientMessage ping;
    ping.mutable_ping();
    send_message(ping);
  }
  process_timers();
  simulation.schedule_task(simulation.get_time() + limits::kPingInterval / (auto_reconnect ? 2 : 1),
                           [this] { check_liveness(); });
}

void SimulatedClient::process_timers() {
  if (!session || !connected) return;
  session->process_timers(simulation.get_time());
  if (bot) bot->update(simulation.get_time());
  const Instant deadline =
      std::min(bot ? bot->get_next_deadline() : kNever, session->get_next_deadline());
  if (deadline != kNever && std::exchange(next_wakeup_at, deadline) != deadline)
    simulation.schedule_task(deadline, [this] { process_timers(); });
}

void SimulatedClient::on_connection_lost() {
  connected = false;
  if (!auto_reconnect) return;
  session->on_disconnected();
  simulation.schedule_task(
      std::max(simulation.get_time() + limits::kReconnectDelay, network_restored_at), [this] {
        if (!auto_reconnect) return;
        if (simulation.get_time() < network_restored_at || !simulation.open_connection(*this))
          return on_connection_lost();
        session->on_new_connection();
      });
}

}  // namespace race2048
