#include "client/model/server_list.h"

#include <algorithm>

namespace race2048::client {
namespace {

// Spans several discovery requests, because Wi-Fi drops broadcasts.
constexpr Millis kServerExpiry{2500};

}  // namespace

void ServerList::on_answer(const pb::DiscoveryAnswer& answer, const std::string& host,
                           Clock::duration latency, Instant now) {
  const Address address{host, static_cast<uint16_t>(answer.port())};
  const auto existing = std::ranges::find_if(servers_, [&](const FoundServer& server) {
    return server.answer.server_id() == answer.server_id();
  });
  if (existing == servers_.end()) {
    if (servers_.size() < limits::kMaxDiscoveredServers) {
      servers_.push_back({answer, address, latency, now, now});
    }
    return;
  }
  existing->answer = answer;
  existing->last_received_at = now;
  // Prefer a non-loopback address. Otherwise keep the current address until it expires.
  if (host == existing->address.host ||
      (existing->address.is_loopback() && !address.is_loopback()) ||
      now - existing->address_last_received_at > kServerExpiry) {
    existing->address = address;
    existing->latency = latency;
    existing->address_last_received_at = now;
  }
}

void ServerList::remove_expired(Instant now) {
  std::erase_if(servers_, [&](const FoundServer& server) {
    return now - server.last_received_at > kServerExpiry;
  });
}

}  // namespace race2048::client
