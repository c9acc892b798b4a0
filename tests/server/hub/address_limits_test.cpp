#include "server/hub/connections/address_limits.h"

#include <gmock/gmock.h>

namespace race2048::server {
namespace {

TEST(AddressKey, IsAnIpv4AddressOrAnIpv6Prefix) {
  for (const auto& [address, expected] : {std::pair{"10.0.0.1", "10.0.0.1"},
                                          {"2001:db8:1:2:3:4:5:6", "2001:db8:1:2::/64"},
                                          {"2001:db8:1:2::", "2001:db8:1:2::/64"},
                                          {"2001:db8::1", "2001:db8:0:0::/64"},
                                          {"2001::4:5:6:7:8", "2001:0:0:4::/64"},
                                          {"fe80::1%eth0", "fe80:0:0:0::/64"},
                                          {"::1", "0:0:0:0::/64"},
                                          {"::", "0:0:0:0::/64"}})
    EXPECT_EQ(make_address_key(address), expected);
}

TEST(AddressLimits, GrowWithTheConnectionLimitExceptForWrongCodes) {
  const auto count_burst = [](int max_connections, AddressLimit limit) {
    AddressLimits address_limits(max_connections);
    TokenBucket& bucket = address_limits.get_bucket("10.0.0.1", limit);
    int token_count = 0;
    while (bucket.try_consume(Instant())) ++token_count;
    return token_count;
  };
  constexpr int kDefault = limits::kMaxConnectionsPerAddress;
  EXPECT_EQ(count_burst(2, AddressLimit::HttpRequests), limits::kHttpRequestRate.burst);
  EXPECT_EQ(count_burst(32 * kDefault, AddressLimit::NewRooms), 32 * limits::kNewRoomRate.burst);
  EXPECT_EQ(count_burst(32 * kDefault, AddressLimit::WrongCodes),
            limits::kInvalidRoomCodeRate.burst);
}

TEST(AddressCounter, CountsAnIpv6PrefixAsOneAddress) {
  AddressCounter counter;
  EXPECT_EQ(counter.increment_count("2001:db8::1"), 1);
  EXPECT_EQ(counter.increment_count("2001:db8::2"), 2);
  EXPECT_EQ(counter.increment_count("2001:db8:0:1::1"), 1);
  counter.decrement_count("2001:db8::1");
  EXPECT_EQ(counter.increment_count("2001:db8::3"), 2);
  EXPECT_EQ(counter.get_total_count(), 3);
}

TEST(LruMap, EvictsOnlyTheLeastRecentlyUsedEntry) {
  LruMap<char, int> map(2, 0);
  for (const char key : {'a', 'b', 'a', 'c'}) ++map.get_or_insert(key);
  EXPECT_EQ(map.get_or_insert('a'), 2);
  EXPECT_EQ(map.get_or_insert('c'), 1);
  EXPECT_EQ(map.get_or_insert('b'), 0);
}

}  // namespace
}  // namespace race2048::server
