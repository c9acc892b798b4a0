#include "server/hub/hub.h"

#include <algorithm>
#include <format>
#include <utility>

#include "server/hub/messages.h"
#include "server/hub/requests/request_limits.h"
#include "shared/base/version.h"

namespace race2048::server {
namespace {

// A sweep visits every client, so it comes no more often than this.
constexpr Millis kSweepInterval{1000};

// When the seat's rate limit allows `move`, or nullopt if `move` is not playable.
std::optional<Instant> get_move_ready_time(const Client& client, const MoveInput& move,
                                           Instant now) {
  if (!client.seat) return std::nullopt;
  const Race& race = *client.room->room.get_race();
  if (move.race != race.get_setup().number || race.find_move_rejection(*client.seat, move, now))
    return std::nullopt;
  return race.get_next_move_time(*client.seat);
}

}  // namespace

Hub::Hub(Environment environment)
    : environment_(std::move(environment)),
      recorder_(environment_, std::bind_front(&Hub::on_races_written, this)),
      rooms_(environment_, outbox_, recorder_) {}

void Hub::restore_rooms(std::vector<SavedRoom> rooms, Instant now) {
  for (SavedRoom& room : rooms) rooms_.restore_room(std::move(room), now);
}

ConnectionId Hub::on_connected(std::unique_ptr<Peer> peer, std::string address, Instant now) {
  const ConnectionId id{++last_connection_id_};
  Client& client = clients_[id];
  client.id = id;
  client.peer = std::move(peer);
  client.address = std::move(address);
  client.last_received_at = now;
  sweep_at_ = std::min(sweep_at_, now + kSweepInterval);
  if (connection_counts_.increment_count(client.address) >
      environment_.max_connections_per_address) {
    close_connection(
        client,
        make_error(pb::ERROR_SERVER_FULL,
                   std::format("This server takes at most {} connections from one address.",
                               environment_.max_connections_per_address)),
        now);
  } else if (!address_limits_.get_bucket(client.address, AddressLimit::Connections)
                  .try_consume(now)) {
    // Clients reconnect after SERVER_FULL.
    close_connection(client,
                     make_error(pb::ERROR_SERVER_FULL,
                                address_limits_.describe_limit(AddressLimit::Connections)),
                     now);
  } else if (clients_.size() > limits::kMaxConnections) {
    close_connection(client, make_error(pb::ERROR_SERVER_FULL, LocalizedMessage{"server.full"}),
                     now);
  }
  return id;
}

void Hub::on_message(ConnectionId id, const pb::ClientMessage& message, Instant now) {
  if (Client* client = find_client(id)) on_message(*client, message, now);
}

void Hub::on_message(Client& client, const pb::ClientMessage& message, Instant now) {
  assert(!client.deferred_message);
  rooms_.process_timers(now);  // A move must be admitted and applied on the same state.
  record_activity(client, now);
  const auto move = message.has_move() ? read_move(message.move()) : std::nullopt;
  const auto move_ready_at = move ? get_move_ready_time(client, *move, now) : std::nullopt;
  const Instant ready_at = move_ready_at ? *move_ready_at : admit_message(client, message, now);
  if (ready_at <= now) return dispatch_message(client, message, move, now);
  client.deferred_message = std::make_unique<pb::ClientMessage>(message);
  client.peer->pause_reading();
  if (ready_at != kNever) deferred_deadlines_.emplace(ready_at, client.id);
}

void Hub::on_malformed_message(ConnectionId id, Instant now, std::string_view reason) {
  if (Client* client = find_client(id)) {
    close_connection(
        *client,
        make_error(pb::ERROR_MALFORMED,
                   std::format("That is not a Race 2048 message of at most {} bytes.{}{}",
                               limits::kMaxClientFrameBytes, reason.empty() ? "" : " ", reason)),
        now);
  }
}

void Hub::on_disconnected(ConnectionId id, Instant now) {
  if (Client* client = find_client(id)) remove_client(*client, now);
}

void Hub::process_timers(Instant now) {
  rooms_.process_timers(now);
  dispatch_deferred_messages(now);
  if (sweep_at_ <= now) sweep_idle_clients(now);
  outbox_.flush(now);
  recorder_.process_timers(now);
}

Instant Hub::get_next_deadline() const {
  const Instant deferred_deadline =
      deferred_deadlines_.empty() ? kNever : deferred_deadlines_.begin()->first;
  return std::min({rooms_.get_next_deadline(), deferred_deadline, sweep_at_,
                   outbox_.get_next_deadline(), recorder_.get_next_deadline()});
}

void Hub::stop(Instant now) {
  rooms_.stop(now);
  while (!clients_.empty()) {
    close_connection(clients_.begin()->second,
                     make_error(pb::ERROR_SERVER_STOPPING, LocalizedMessage{"server.stopped"}),
                     now);
  }
  recorder_.flush_all(now);
}

pb::DiscoveryAnswer Hub::make_discovery_answer(size_t max_rooms) const {
  pb::DiscoveryAnswer answer;
  answer.set_protocol_version(kProtocolVersion);
  answer.set_server_id(environment_.server_id);
  answer.set_server_name(environment_.server_name);
  answer.set_room_count(static_cast<uint32_t>(rooms_.get_index().get_public_room_count()));
  answer.mutable_rooms()->Swap(
      rooms_.get_index().list_public_rooms(RoomId{}, max_rooms).mutable_rooms());
  return answer;
}

Client* Hub::find_client(ConnectionId id) {
  const auto found = clients_.find(id);
  return found == clients_.end() ? nullptr : &found->second;
}

Client* Hub::find_client(PlayerId player) {
  const auto found = clients_by_player_.find(player);
  return found == clients_by_player_.end() ? nullptr : found->second;
}

SenderLimits& Hub::get_sender_limits(Client& client) {
  return client.is_signed_in() ? player_limits_.get_or_insert(client.player.id)
                               : client.anonymous_limits;
}

void Hub::record_activity(Client& client, Instant now) {
  client.last_received_at = now;
  if (std::exchange(client.is_away, false)) {
    rooms_.set_away(client, false, now);
    sweep_at_ = std::min(sweep_at_, now + limits::kAwayTimeout);
  }
}

Instant Hub::admit_message(Client& client, const pb::ClientMessage& message, Instant now) {
  if (message.has_request() &&
      client.pending_store_requests >= limits::kMaxStoreRequestsPerConnection) {
    return kNever;
  }
  SenderLimits& sender_limits = get_sender_limits(client);
  TokenBucket& limit =
      is_costly(message.request()) ? sender_limits.costly_requests : sender_limits.messages;
  return limit.try_consume(now) ? now : limit.get_ready_time();
}

void Hub::dispatch_deferred_messages(Instant now) {
  while (!deferred_deadlines_.empty() && deferred_deadlines_.begin()->first <= now) {
    const ConnectionId id = deferred_deadlines_.extract(deferred_deadlines_.begin()).value().second;
    Client* client = find_client(id);
    if (client == nullptr) continue;
    client->peer->resume_reading();
    if (const auto message = std::move(client->deferred_message))
      on_message(*client, *message, now);
  }
}

void Hub::dispatch_message(Client& client, const pb::ClientMessage& message,
                           const std::optional<MoveInput>& move, Instant now) {
  if (message.has_hello() != (client.stage == Client::Stage::AwaitingHello)) {
    return close_connection(
        client,
        make_error(pb::ERROR_MALFORMED, "Hello must be the first message, and be sent only once."),
        now);
  }
  switch (message.kind_case()) {
    case pb::ClientMessage::kMove:
      ++move_count_;
      if (move) return rooms_.apply_move(client, *move, now);
      return close_connection(
          client, make_error(pb::ERROR_MALFORMED, "A move needs a direction, or undo."), now);
    case pb::ClientMessage::kRequest:
      return dispatch_request(client, message.request(), now);
    case pb::ClientMessage::kPing:
      return outbox_.send_message(client, make_pong_event());
    case pb::ClientMessage::kHello:
      return handle_hello(client, message.hello(), now);
    case pb::ClientMessage::KIND_NOT_SET:
      return on_malformed_message(client.id, now);
  }
}

void Hub::dispatch_request(Client& client, const pb::Request& request, Instant now) {
  // One read can hold hundreds of requests. Other connections get a turn after each.
  client.peer->pause_reading();
  deferred_deadlines_.emplace(now, client.id);

  const RequestContext context{*this,
                               environment_,
                               rooms_,
                               recorder_,
                               address_limits_,
                               get_sender_limits(client),
                               client,
                               {client.id, request.id()},
                               now};
  if (auto response = handle_request_within_limits(context, request))
    send_response(client, request.id(), std::move(*response));
  if (!client.watched_leaderboard.empty()) watchers_.insert(client.id);
}

void Hub::handle_hello(Client& client, const pb::Hello& hello, Instant now) {
  if (hello.protocol_version() != kProtocolVersion) {
    return close_connection(
        client,
        make_error(pb::ERROR_VERSION_MISMATCH,
                   std::format("The server (Race 2048 {}) speaks protocol {} and your game speaks "
                               "protocol {}. Update the older one.",
                               get_release_version(), kProtocolVersion, hello.protocol_version())),
        now);
  }
  Bytes<32> challenge;
  environment_.fill_random(challenge);
  client.challenge = to_string(challenge);
  client.stage = Client::Stage::Anonymous;
  client.wants_tile_moves = hello.travels();
  outbox_.send_message(client, make_welcome_event(environment_, client.challenge));
}

void Hub::send_response(Client& client, uint32_t request_id, pb::Response response) {
  response.set_id(request_id);
  pb::ServerMessage message;
  *message.mutable_response() = std::move(response);
  outbox_.send_message(client, message);
}

void Hub::sweep_idle_clients(Instant now) {
  sweep_at_ = kNever;
  for (auto next = clients_.begin(); next != clients_.end();) {
    Client& client = (next++)->second;
    const Millis timeout = client.stage == Client::Stage::AwaitingHello ? limits::kHandshakeTimeout
                                                                        : limits::kIdleTimeout;
    if (now - client.last_received_at >= timeout) {
      close_connection(
          client, make_error(pb::ERROR_TIMED_OUT, LocalizedMessage{"connection.timed_out"}), now);
      continue;
    }
    if (now - client.last_received_at >= limits::kAwayTimeout &&
        !std::exchange(client.is_away, true))
      rooms_.set_away(client, true, now);
    const Instant next_check_at =
        client.last_received_at + (client.is_away ? timeout : limits::kAwayTimeout);
    sweep_at_ = std::min(sweep_at_, std::max(next_check_at, now + kSweepInterval));
  }
}

void Hub::close_connection(Client& client, const pb::Error& reason, Instant now) {
  pb::ServerMessage goodbye;
  *goodbye.mutable_goodbye() = reason;
  outbox_.send_message(client, goodbye);
  remove_client(client, now);
}

void Hub::remove_client(Client& client, Instant now) {
  rooms_.disconnect_client(client, now);
  if (client.is_signed_in()) clients_by_player_.erase(client.player.id);
  watchers_.erase(client.id);
  connection_counts_.decrement_count(client.address);
  clients_.erase(ConnectionId{client.id});
}

}  // namespace race2048::server
