// A blocking client, for commands that make requests sequentially.
#pragma once

#include <functional>

#include "client/net/remote_session.h"
#include "shared/base/result.h"

namespace race2048::client {

class BlockingClient {
 public:
  explicit BlockingClient(const Address& address) : remote_session_(network_, address) {}

  Session& get_session() { return remote_session_.get_session(); }

  // Waits for a message or `deadline`. Fails if the connection has failed permanently, or has been
  // down for a minute.
  Status wait_for_update(Instant deadline = kNever);
  Status wait_for_welcome();

  // Calls `send` to make a request, and waits for the response. An error response is a Failure.
  Result<pb::Response> send_request(const std::function<void(Session::ResponseCallback)>& send);

 private:
  Network network_;
  RemoteSession remote_session_;
};

}  // namespace race2048::client
