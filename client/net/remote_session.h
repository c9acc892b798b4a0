// A Session with a real server. The connection runs on the network thread; the session stays on
// the caller's, and changes only in pump(). Once signed in, a lost connection is dialled again for
// as long as the RemoteSession exists.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "client/model/liveness.h"
#include "client/model/session.h"
#include "client/net/network.h"
#include "shared/wire/address.h"

namespace race2048::client {

struct Interruption {
  std::string reason;
  Instant since;
};

class RemoteSession {
 public:
  RemoteSession(Network& network, Address address, Timeouts timeouts = {});
  ~RemoteSession();

  const Address& get_address() const { return address_; }
  // While disconnected, alternate reconnect attempts use `address`, which is unauthenticated.
  void set_fallback_address(const Address& address) { fallback_address_ = address; }
  // Reconnects even if the server has never answered.
  void enable_initial_retry() { retries_initial_connect_ = true; }
  Session& get_session() { return session_; }
  const Session& get_session() const { return session_; }

  // Passes received messages to the session.
  void process_messages();

  // Set while disconnected and reconnecting.
  const std::optional<Interruption>& get_interruption() const { return interruption_; }
  // Set once the connection has failed permanently.
  const std::optional<std::string>& get_error() const { return error_; }

 private:
  class Channel;

  void reconnect();

  Network& network_;
  Address address_;
  std::optional<Address> fallback_address_;
  std::optional<Address> active_fallback_address_;
  bool retries_initial_connect_ = false;
  Timeouts timeouts_;
  std::shared_ptr<Channel> channel_;
  Session session_;
  std::optional<Interruption> interruption_;
  std::optional<std::string> error_;
};

}  // namespace race2048::client
