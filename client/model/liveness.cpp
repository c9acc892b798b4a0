#include "client/model/liveness.h"

namespace race2048::client {
namespace {

// No request has this id, so it can stand for Hello.
constexpr uint32_t kHelloRequestId = 0;

}  // namespace

void Liveness::on_sent(const pb::ClientMessage& message, Instant now) {
  last_sent_at_ = now;
  if (message.has_hello()) pending_requests_.emplace(kHelloRequestId, now);
  if (message.has_request()) pending_requests_.emplace(message.request().id(), now);
}

void Liveness::on_received(const pb::ServerMessage& message, Instant now) {
  last_received_at_ = now;
  if (message.has_welcome()) pending_requests_.erase(kHelloRequestId);
  if (message.has_response()) pending_requests_.erase(message.response().id());
}

bool Liveness::should_ping(Instant now) const {
  // Every message gets a reply, so a ping is needed only when nothing has been sent.
  return now - last_sent_at_ >= timeouts_.ping_interval;
}

bool Liveness::has_expired(Instant now) const {
  return now - last_received_at_ >= timeouts_.idle_timeout ||
         (!pending_requests_.empty() &&
          now - pending_requests_.begin()->second >= limits::kResponseTimeout);
}

}  // namespace race2048::client
