#include "client/app/known_servers.h"

namespace race2048::client {

void KnownServers::update(bool searching) {
  if (searching != (discovery_client_ != nullptr)) {
    discovery_client_ = searching ? std::make_unique<DiscoveryClient>(network_) : nullptr;
  }
  if (!discovery_client_) return;
  nearby_servers_ = discovery_client_->get_servers();
  std::erase_if(nearby_servers_, [&](const FoundServer& server) {
    return server.answer.server_id() == local_server_id_ && server.answer.room_count() == 0;
  });
}

void KnownServers::record_connection(ConnectionController& connection) {
  const pb::Welcome* welcome = connection.get_session().get_welcome();
  if (welcome == nullptr) return;
  if (!connection.get_intent().server) local_server_id_ = welcome->server_id();
  if (connection.get_session().get_room() == nullptr) return;
  last_server_id_ = welcome->server_id();
  last_server_ = {welcome->server_name(), last_server_id_ == local_server_id_
                                              ? std::nullopt
                                              : connection.get_intent().server};
}

std::optional<Address> KnownServers::find_address(const std::string& server_id) const {
  for (const FoundServer& found : nearby_servers_) {
    if (found.answer.server_id() == server_id) return found.address;
  }
  return std::nullopt;
}

std::vector<KnownServer> KnownServers::get_leaderboard_servers() const {
  std::vector<KnownServer> servers;
  if (last_server_) servers.push_back(*last_server_);
  for (const FoundServer& found : nearby_servers_) {
    const std::string& id = found.answer.server_id();
    if (id == local_server_id_) continue;
    const KnownServer server{found.answer.server_name(), found.address};
    if (last_server_ && id == last_server_id_) {
      servers.front() = server;  // Its address may have changed.
    } else {
      servers.push_back(server);
    }
  }
  if (!last_server_ || last_server_->address) servers.emplace_back();
  return servers;
}

}  // namespace race2048::client
