// Limits per IP address. The rate limits outlive connections, so reconnecting does not reset them.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "server/hub/connections/lru_map.h"
#include "shared/wire/limits.h"

namespace race2048::server {

// An IPv4 `address` itself, or the /64 prefix of an IPv6 one, since one host can use all of that.
// `address` is in canonical text form.
std::string make_address_key(std::string_view address);

// The factor by which an address's limits grow when the server allows it more connections. A low
// connection limit lowers none: one browser alone needs dozens of requests.
double get_address_limit_factor(int max_connections_per_address);

// shared/wire/limits.h has the rates.
enum class AddressLimit : uint8_t {
  Connections,
  SignIns,
  NewNames,
  Queries,
  ReplayPieces,
  AnonymousRequests,
  PlayerRequests,
  NewRooms,
  RaceStarts,
  WrongCodes,
  HttpRequests,
  DynamicHttpRequests,
};

class AddressLimits {
 public:
  explicit AddressLimits(int max_connections_per_address);

  TokenBucket& get_bucket(std::string_view address, AddressLimit limit);
  // An English sentence that names `limit` and gives its rate.
  std::string describe_limit(AddressLimit limit) const;

 private:
  struct Definition {
    const char* subject;
    Rate rate;
  };

  static std::vector<Definition> make_definitions(int max_connections_per_address);
  std::vector<TokenBucket> make_full_buckets() const;

  std::vector<Definition> definitions_;  // By AddressLimit, like each address's buckets.
  LruMap<std::string, std::vector<TokenBucket>> buckets_;
};

// Counts what each address holds at present, such as connections.
class AddressCounter {
 public:
  // Returns the new count of `address`.
  int increment_count(std::string_view address);
  void decrement_count(std::string_view address);
  int get_total_count() const { return total_count_; }

 private:
  std::unordered_map<std::string, int> counts_;
  int total_count_ = 0;
};

}  // namespace race2048::server
