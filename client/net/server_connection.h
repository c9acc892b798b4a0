// One connection to a server: name resolution, framing, keepalive and the disconnect reason.
#pragma once

#include <functional>
#include <memory>

#include "client/model/liveness.h"
#include "shared/net/connection.h"
#include "shared/wire/address.h"

namespace race2048::client {

// Untranslated until it reaches the thread that displays it.
struct DisconnectReason {
  std::string message;
  std::optional<Address> address;    // Replaces {} in `message`.
  bool is_permanent = false;         // Reconnecting would fail, or displace another device.
  std::optional<pb::Error> goodbye;  // If set, it replaces `message`.

  std::string to_localized_text() const;
};

// Owned through a shared_ptr, and used on its loop's thread only.
class ServerConnection : public std::enable_shared_from_this<ServerConnection> {
 public:
  struct Handlers {
    // Only valid messages.
    std::function<void(const pb::ServerMessage& message, size_t bytes, Instant now)> on_message;
    std::function<void(const DisconnectReason& reason)> on_disconnected;
  };

  ServerConnection(asio::io_context& io, Address address, Handlers handlers,
                   Timeouts timeouts = {});

  void connect();
  // Queues `message` if not yet connected. Returns its encoded size in bytes.
  size_t send(const pb::ClientMessage& message);
  // Call twice per ping interval. Sends pings, and disconnects on a timeout.
  void process_timers(Instant now);
  void disconnect(const DisconnectReason& reason);
  // Does not call `on_disconnected`.
  void close();
  bool is_closed() const { return closed_; }

 private:
  void connect_to_endpoints(const std::vector<Tcp::endpoint>& endpoints);
  void on_connected();
  void on_frame(std::string_view payload);
  void disconnect_with_message(const char* message) { disconnect({message, address_}); }

  Address address_;
  Handlers handlers_;
  Tcp::resolver resolver_;
  TcpSocket socket_;
  std::shared_ptr<Connection> connection_;
  Instant started_at_;
  Liveness liveness_;
  std::string pending_frames_;
  std::string frame_;
  bool welcomed_ = false;
  bool closed_ = false;
};

}  // namespace race2048::client
