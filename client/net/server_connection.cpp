#include "client/net/server_connection.h"

#include <boost/asio/connect.hpp>

#include <utility>

#include "shared/base/translate.h"
#include "shared/wire/errors.h"
#include "shared/wire/validate.h"

namespace race2048::client {
namespace {

constexpr const char* kUnknownHostMessage =
    tr_noop("No computer called {} was found. Check the spelling.");
constexpr const char* kRefusedMessage = tr_noop(
    "No game is running at {}. Check the address, and ask the "
    "host whether the server is up.");
constexpr const char* kUnreachableMessage = tr_noop(
    "Cannot reach {}. Check that you are on the same network, "
    "and that no firewall is in the way.");
constexpr const char* kWrongProtocolMessage =
    tr_noop("What answers at {} is not a Race 2048 server.");
constexpr const char* kMalformedMessage =
    tr_noop("The server at {} sent something that this game cannot read.");
constexpr const char* kTimeoutMessage = tr_noop("The server at {} does not answer.");
constexpr const char* kDisconnectedMessage = tr_noop("The connection to {} was lost.");

}  // namespace

ServerConnection::ServerConnection(asio::io_context& io, Address address, Handlers handlers,
                                   Timeouts timeouts)
    : address_(std::move(address)),
      handlers_(std::move(handlers)),
      resolver_(io),
      socket_(io),
      liveness_(Clock::now(), timeouts) {}

void ServerConnection::connect() {
  started_at_ = Clock::now();
  // IP literals bypass the resolver, whose queue may be blocked by an unresponsive DNS server.
  IoError parse_error;
  const asio::ip::address ip_address = asio::ip::make_address(address_.host, parse_error);
  if (!parse_error) return connect_to_endpoints({{ip_address, address_.port}});

  resolver_.async_resolve(
      address_.host, std::to_string(address_.port), Tcp::resolver::numeric_service,
      [self = shared_from_this()](IoError error, const Tcp::resolver::results_type& results) {
        if (error || self->closed_) return self->disconnect_with_message(kUnknownHostMessage);
        self->connect_to_endpoints({results.begin(), results.end()});
      });
}

size_t ServerConnection::send(const pb::ClientMessage& message) {
  encode_frame(message, frame_);
  if (connection_) {
    connection_->queue_frame(frame_);
    connection_->flush();
  } else {
    pending_frames_ += frame_;
  }
  liveness_.on_sent(message, Clock::now());
  return frame_.size();
}

void ServerConnection::process_timers(Instant now) {
  if (!connection_) {
    if (now - started_at_ >= limits::kConnectTimeout) disconnect_with_message(kUnreachableMessage);
  } else if (liveness_.has_expired(now)) {
    disconnect_with_message(kTimeoutMessage);
  } else if (liveness_.should_ping(now)) {
    pb::ClientMessage ping;
    ping.mutable_ping();
    send(ping);
  }
}

void ServerConnection::disconnect(const DisconnectReason& reason) {
  if (closed_) return;
  close();
  handlers_.on_disconnected(reason);
}

void ServerConnection::close() {
  closed_ = true;
  IoError ignored;
  socket_.close(ignored);
  if (connection_) connection_->close();
}

void ServerConnection::connect_to_endpoints(const std::vector<Tcp::endpoint>& endpoints) {
  asio::async_connect(
      socket_, endpoints, [self = shared_from_this()](IoError error, const Tcp::endpoint&) {
        if (!error && !self->closed_) return self->on_connected();
        const bool refused = error == asio::error::connection_refused;
        self->disconnect_with_message(refused ? kRefusedMessage : kUnreachableMessage);
      });
}

void ServerConnection::on_connected() {
  liveness_.on_connected(Clock::now());
  connection_ = std::make_shared<Connection>(std::move(socket_), limits::kMaxServerFrameBytes);
  // Capturing `this` is safe: the owner calls close() before releasing it, which disables the
  // handlers.
  connection_->start({.on_frame = [this](std::string_view payload) { on_frame(payload); },
                      .on_fault =
                          [this](Connection::Fault) {
                            disconnect_with_message(welcomed_ ? kDisconnectedMessage
                                                              : kWrongProtocolMessage);
                          }});
  connection_->queue_frame(std::exchange(pending_frames_, {}));
  connection_->flush();
}

void ServerConnection::on_frame(std::string_view payload) {
  const Instant now = Clock::now();
  // On the stack, so that the usual message allocates nothing.
  alignas(8) std::array<char, 1024> memory;
  google::protobuf::Arena arena(memory.data(), memory.size());
  auto& message = *google::protobuf::Arena::CreateMessage<pb::ServerMessage>(&arena);
  if (!decode_message(payload, message) || !is_valid(message)) {
    return disconnect({welcomed_ ? kMalformedMessage : kWrongProtocolMessage, address_, true});
  }
  if (message.has_goodbye()) {
    const pb::ErrorCode code = message.goodbye().code();
    const bool is_transient = code == pb::ERROR_SERVER_STOPPING || code == pb::ERROR_TIMED_OUT ||
                              code == pb::ERROR_SERVER_FULL;
    return disconnect({.is_permanent = !is_transient, .goodbye = message.goodbye()});
  }
  if (!welcomed_ && !message.has_welcome()) return disconnect_with_message(kWrongProtocolMessage);
  welcomed_ = true;
  liveness_.on_received(message, now);
  handlers_.on_message(message, payload.size() + 1, now);
}

std::string DisconnectReason::to_localized_text() const {
  if (goodbye) return translate_error(*goodbye);
  return address ? tr(message.c_str(), format_address(*address)) : tr(message.c_str());
}

}  // namespace race2048::client
