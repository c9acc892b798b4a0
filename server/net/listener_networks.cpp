#include "server/net/listener_networks.h"

#include <algorithm>

namespace race2048::server {
namespace {

// Laptops change networks, but asking the kernel for every datagram would be slow.
constexpr Millis kInterfaceCacheTtl{500};
constexpr size_t kMaxLanAddresses = 8;

}  // namespace

bool ListenerNetworks::is_on_local_subnet(const asio::ip::address_v4& address) {
  return std::ranges::any_of(get_interfaces(), [&](NetworkInterface network_interface) {
    return network_interface.contains(address.to_uint());
  });
}

std::vector<Address> ListenerNetworks::get_lan_addresses() {
  const asio::ip::address bound = endpoint_.address();
  if (bound.is_loopback()) return {};
  if (!bound.is_unspecified()) return {{bound.to_string(), get_port()}};
  std::vector<Address> addresses;
  for (const NetworkInterface network_interface : get_interfaces()) {
    if (network_interface.is_loopback() || addresses.size() == kMaxLanAddresses) break;
    addresses.push_back({asio::ip::address_v4(network_interface.address).to_string(), get_port()});
  }
  return addresses;
}

const std::vector<NetworkInterface>& ListenerNetworks::get_interfaces() {
  const Instant now = Clock::now();
  if (now < cache_expires_at_) return interfaces_;
  cache_expires_at_ = now + kInterfaceCacheTtl;
  interfaces_ = list_interfaces();
  if (!endpoint_.address().is_unspecified()) {
    std::erase_if(interfaces_, [&](NetworkInterface network_interface) {
      return asio::ip::address(asio::ip::address_v4(network_interface.address)) !=
             endpoint_.address();
    });
  }
  return interfaces_;
}

}  // namespace race2048::server
