// The networks on which a listener can be reached.
#pragma once

#include <string>
#include <vector>

#include "shared/base/time.h"
#include "shared/net/asio.h"
#include "shared/os/interfaces.h"
#include "shared/wire/address.h"

namespace race2048::server {

class ListenerNetworks {
 public:
  explicit ListenerNetworks(Tcp::endpoint endpoint) : endpoint_(std::move(endpoint)) {}

  uint16_t get_port() const { return endpoint_.port(); }
  bool is_on_local_subnet(const asio::ip::address_v4& address);
  // The addresses for other machines. Empty if the listener is bound to loopback.
  std::vector<Address> get_lan_addresses();

 private:
  const std::vector<NetworkInterface>& get_interfaces();

  Tcp::endpoint endpoint_;
  std::vector<NetworkInterface> interfaces_;
  Instant cache_expires_at_;
};

}  // namespace race2048::server
