// The servers that this window knows of: its own, those nearby, and the one last raced on.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/app/connection_controller.h"
#include "client/net/discovery_client.h"

namespace race2048::client {

struct KnownServer {
  std::string name;
  std::optional<Address> address;  // nullopt for this profile's local server.
};

class KnownServers {
 public:
  explicit KnownServers(Network& network) : network_(network) {}

  void update(bool searching);
  void record_connection(ConnectionController& connection);

  // Excludes the local server while it has no rooms.
  const std::vector<FoundServer>& get_nearby_servers() const { return nearby_servers_; }
  std::optional<Address> find_address(const std::string& server_id) const;
  // Never empty. The first is the default for the leaderboard.
  std::vector<KnownServer> get_leaderboard_servers() const;

 private:
  Network& network_;
  std::unique_ptr<DiscoveryClient> discovery_client_;
  std::vector<FoundServer> nearby_servers_;
  std::string local_server_id_;
  std::string last_server_id_;
  std::optional<KnownServer> last_server_;
};

}  // namespace race2048::client
