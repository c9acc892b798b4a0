#include "client/net/remote_session.h"

#include <mutex>
#include <utility>
#include <vector>

#include "client/net/server_connection.h"
#include "shared/net/io_thread.h"

namespace race2048::client {
// The state shared by the network thread and the caller's thread.
class RemoteSession::Channel : public std::enable_shared_from_this<Channel> {
 public:
  struct ReceivedMessage {
    pb::ServerMessage message;
    Instant received_at;  // Sets race clocks, so that processing delay does not skew them.
  };

  struct Inbox {
    std::vector<ReceivedMessage> messages;
    size_t bytes = 0;
    std::optional<DisconnectReason> disconnect_reason;
  };
  Channel(Network& network, const Address& address, Timeouts timeouts)
      : network_(network),
        keepalive_interval_(timeouts.ping_interval / 2),
        timer_(network.get_thread().get_io_context()),
        connection_(std::make_shared<ServerConnection>(
            network.get_thread().get_io_context(), address,
            ServerConnection::Handlers{std::bind_front(&Channel::on_message, this),
                                       std::bind_front(&Channel::on_disconnected, this)},
            timeouts)) {}

  void open(Millis delay) {
    network_.get_thread().post([self = shared_from_this(), delay] {
      self->timer_.expires_after(delay);
      self->timer_.async_wait([self](IoError) {
        if (self->connection_->is_closed()) return;
        self->connection_->connect();
        self->run_keepalive();
      });
    });
  }

  void send(const pb::ClientMessage& message) {
    network_.get_thread().post([connection = connection_, message] { connection->send(message); });
  }

  void close() {
    network_.get_thread().post_and_wait([this] {
      connection_->close();
      timer_.cancel();
    });
  }

  Inbox take_inbox() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(inbox_, {});
  }

 private:
  void run_keepalive() {
    if (connection_->is_closed()) return;
    connection_->process_timers(Clock::now());
    timer_.expires_after(keepalive_interval_);
    timer_.async_wait([self = shared_from_this()](IoError) { self->run_keepalive(); });
  }

  void on_message(const pb::ServerMessage& message, size_t bytes, Instant now) {
    if (message.has_pong()) return;  // No reason to wake the window.
    std::unique_lock lock(mutex_);
    inbox_.messages.push_back({message, now});
    inbox_.bytes += bytes;
    const size_t count = inbox_.messages.size();
    const bool overflowing =
        count > limits::kMaxUnreadMessages || inbox_.bytes > limits::kMaxUnreadBytes;
    lock.unlock();
    if (overflowing) connection_->disconnect({tr_noop("The game fell too far behind the server.")});
    if (count == 1) network_.notify_update();
  }

  void on_disconnected(const DisconnectReason& reason) {
    {
      const std::scoped_lock lock(mutex_);
      inbox_.disconnect_reason = reason;
    }
    network_.notify_update();
  }

  Network& network_;
  Millis keepalive_interval_;
  asio::steady_timer timer_;
  std::shared_ptr<ServerConnection> connection_;
  std::mutex mutex_;
  Inbox inbox_;
};

RemoteSession::RemoteSession(Network& network, Address address, Timeouts timeouts)
    : network_(network),
      address_(std::move(address)),
      timeouts_(timeouts),
      channel_(std::make_shared<Channel>(network, address_, timeouts)),
      session_([this](const pb::ClientMessage& message) { channel_->send(message); }) {
  channel_->open({});
}

RemoteSession::~RemoteSession() { channel_->close(); }

void RemoteSession::process_messages() {
  if (error_) return;
  Channel::Inbox inbox = channel_->take_inbox();
  for (const Channel::ReceivedMessage& received : inbox.messages)
    session_.handle_message(received.message, received.received_at);
  session_.process_timers(Clock::now());
  if (session_.is_online() && session_.get_welcome() != nullptr) {
    interruption_.reset();
    address_ = std::exchange(active_fallback_address_, std::nullopt).value_or(address_);
  }

  if (const auto& resume_error = session_.get_resume_error())
    inbox.disconnect_reason = {.message = *resume_error, .is_permanent = true};
  if (!inbox.disconnect_reason) return;
  channel_->close();
  const bool can_reconnect = session_.get_own_player() != nullptr ||
                             (retries_initial_connect_ && session_.get_welcome() == nullptr);
  if (!can_reconnect || (inbox.disconnect_reason->is_permanent && !active_fallback_address_)) {
    error_ = inbox.disconnect_reason->to_localized_text();
    interruption_.reset();
    return;
  }
  if (!interruption_) interruption_ = {inbox.disconnect_reason->to_localized_text(), Clock::now()};
  reconnect();
}

void RemoteSession::reconnect() {
  if (session_.get_own_player() != nullptr) session_.on_disconnected();
  active_fallback_address_ = active_fallback_address_ || fallback_address_ == address_
                                 ? std::nullopt
                                 : std::exchange(fallback_address_, std::nullopt);
  channel_ =
      std::make_shared<Channel>(network_, active_fallback_address_.value_or(address_), timeouts_);
  session_.on_new_connection();
  channel_->open(limits::kReconnectDelay);
}

}  // namespace race2048::client
