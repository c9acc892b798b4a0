// Discovers servers on each local network interface, from construction to destruction.
#pragma once

#include <memory>
#include <vector>

#include "client/model/server_list.h"
#include "client/net/network.h"

namespace race2048::client {

class DiscoveryClient {
 public:
  explicit DiscoveryClient(Network& network);
  ~DiscoveryClient();

  std::vector<FoundServer> get_servers() const;

 private:
  class Search;

  std::shared_ptr<Search> search_;
};

}  // namespace race2048::client
