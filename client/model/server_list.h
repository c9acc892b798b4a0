// The servers that recently answered discovery, deduplicated by server id.
#pragma once

#include <vector>

#include "proto/discovery.pb.h"
#include "shared/base/time.h"
#include "shared/wire/address.h"

namespace race2048::client {

struct FoundServer {
  pb::DiscoveryAnswer answer;
  Address address;
  Clock::duration latency{};
  Instant last_received_at;  // At any address.
  Instant address_last_received_at;

  bool is_compatible() const { return answer.protocol_version() == kProtocolVersion; }
};

class ServerList {
 public:
  void on_answer(const pb::DiscoveryAnswer& answer, const std::string& host,
                 Clock::duration latency, Instant now);
  void remove_expired(Instant now);

  // In order of first appearance, so that rows do not move under the pointer.
  const std::vector<FoundServer>& get_servers() const { return servers_; }

 private:
  std::vector<FoundServer> servers_;
};

}  // namespace race2048::client
