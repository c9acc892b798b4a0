#include "shared/os/interfaces.h"

#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>

#include <algorithm>
#include <array>
#include <memory>
#include <string_view>
#include <tuple>

namespace race2048 {
namespace {

uint32_t to_host_order(const sockaddr* address) {
  return ntohl(reinterpret_cast<const sockaddr_in*>(address)->sin_addr.s_addr);
}

// Tunnel, container and virtual machine interfaces are not reachable by other LAN devices.
bool is_virtual(const ifaddrs& entry) {
  constexpr std::array kPrefixes{"docker", "br-",   "virbr",  "veth", "vmnet", "vboxnet", "lxc",
                                 "lxd",    "incus", "podman", "cni",  "tap",   "zt"};
  return (entry.ifa_flags & IFF_POINTOPOINT) != 0 ||
         std::ranges::any_of(kPrefixes,
                             [name = std::string_view(entry.ifa_name)](const char* prefix) {
                               return name.starts_with(prefix);
                             });
}

}  // namespace

std::vector<NetworkInterface> list_interfaces() {
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) return {};
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(first, freeifaddrs);

  std::vector<NetworkInterface> interfaces;
  for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
    if (entry->ifa_addr == nullptr || entry->ifa_addr->sa_family != AF_INET) continue;
    if ((entry->ifa_flags & IFF_UP) == 0 || (entry->ifa_flags & IFF_RUNNING) == 0) continue;
    interfaces.push_back(
        {to_host_order(entry->ifa_addr), to_host_order(entry->ifa_netmask), is_virtual(*entry)});
  }
  std::ranges::stable_sort(interfaces, {}, [](NetworkInterface candidate) {
    const bool is_link_local = candidate.address >> 16 == 0xA9FE;
    return std::tuple(candidate.is_loopback(), candidate.is_virtual, is_link_local);
  });
  return interfaces;
}

}  // namespace race2048
