// This machine's IPv4 networks.
#pragma once

#include <cstdint>
#include <vector>

namespace race2048 {

// In host byte order.
struct NetworkInterface {
  uint32_t address = 0;
  uint32_t netmask = 0;
  bool is_virtual = false;

  bool is_loopback() const { return address >> 24 == 127; }
  bool contains(uint32_t other) const { return ((address ^ other) & netmask) == 0; }
  // Unlike 255.255.255.255, this needs no default route.
  uint32_t get_broadcast_address() const { return address | ~netmask; }
};

// Returns the interfaces that are up, including loopback, with the most likely LAN first.
std::vector<NetworkInterface> list_interfaces();

}  // namespace race2048
