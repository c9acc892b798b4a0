#include "client/cli/blocking_client.h"

namespace race2048::client {

Status BlockingClient::wait_for_update(Instant deadline) {
  // Checked first, so that the caller handles the final messages before it sees the error.
  if (const auto& error = remote_session_.get_error()) return Failure{*error};
  if (const auto& interruption = remote_session_.get_interruption();
      interruption && Clock::now() > interruption->since + limits::kSeatTimeout)
    return Failure{interruption->reason};
  network_.wait_until(std::min(deadline, get_session().get_next_deadline()));
  remote_session_.process_messages();
  return {};
}

Status BlockingClient::wait_for_welcome() {
  while (get_session().get_welcome() == nullptr) {
    if (Status wait_status = wait_for_update(); !wait_status) return wait_status;
  }
  return {};
}

Result<pb::Response> BlockingClient::send_request(
    const std::function<void(Session::ResponseCallback)>& send) {
  if (const Status welcomed = wait_for_welcome(); !welcomed) return Failure{welcomed.error()};
  std::optional<pb::Response> response;
  send([&](const pb::Response& received) { response = received; });
  while (!response) {
    if (const Status wait_status = wait_for_update(); !wait_status)
      return Failure{wait_status.error()};
  }
  if (response->has_error()) return Failure{response->error().message()};
  return std::move(*response);
}

}  // namespace race2048::client
