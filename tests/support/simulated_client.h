// A simulated client: the real Session on a connection that reconnects as RemoteSession does.
#pragma once

#include <deque>
#include <functional>

#include "client/model/bot_player.h"
#include "client/model/liveness.h"
#include "server/hub/connections/peer.h"

namespace race2048 {

class Simulation;

struct ReceivedMessage {
  pb::ServerMessage message;
  Instant received_at;
};

// A simulated TCP connection. Delivery is ordered in each direction.
struct SimulatedConnection {
  server::ConnectionId id{};
  bool server_open = true;
  bool client_open = true;
  bool partitioned = false;  // Drops all traffic without notifying either end.
  bool paused = false;
  std::deque<pb::ClientMessage> unread;
  Instant last_upstream_arrival;
  Instant last_downstream_arrival;
};

struct SimulatedClient {
  Simulation& simulation;
  std::string address;
  std::unique_ptr<client::Session> session;
  std::unique_ptr<client::BotPlayer> bot;  // If set, makes this client's moves.
  std::vector<ReceivedMessage> received;
  std::vector<std::pair<uint32_t, pb::Move>> moves_sent;  // Each with received.size() when sent.
  size_t write_count = 0;                                 // Server writes to this client.
  bool sends_pings = true;
  bool auto_reconnect = false;
  bool connected = true;

  void send_message(const pb::ClientMessage& message);
  void send_move(uint32_t sequence, Direction direction, uint32_t attempt = 0);
  // Runs the simulation until the response arrives.
  pb::Response send_request(const std::function<void(client::Session::ResponseCallback)>& request);
  pb::Response send_request(const pb::Request& request);
  // Sends `request_text`, a pb::Request in protobuf text format. Returns the response's error code.
  pb::ErrorCode request_error_code(const std::string& request_text);
  void start_bot(const BotLevel& level = kHard);

  // Simulates a killed process: closes the connection permanently, without leaving the room.
  void disconnect();
  void leave_room();
  // Simulates a network outage of `duration`, and enables auto_reconnect.
  void drop_network_for(Clock::duration duration);

  const client::LaneView& get_own_lane() const;
  std::vector<pb::ServerMessage> get_received_messages(pb::ServerMessage::KindCase kind) const;
  pb::ErrorCode get_goodbye_code() const;

  // Internal: used by Simulation.
  void receive_bytes(std::string_view bytes);
  void check_liveness();
  void process_timers();
  void on_connection_lost();

  std::shared_ptr<SimulatedConnection> connection;
  client::Liveness liveness{{}};
  Instant network_restored_at;
  Instant next_wakeup_at;
};

}  // namespace race2048
