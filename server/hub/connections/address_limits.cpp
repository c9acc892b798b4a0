#include "server/hub/connections/address_limits.h"

#include <algorithm>
#include <format>
#include <ranges>
#include <utility>

namespace race2048::server {

std::string make_address_key(std::string_view address) {
  if (!address.contains(':')) return std::string(address);
  std::vector<std::string_view> groups;
  size_t gap_index = 0;  // Of "::", which stands for the missing zero groups.
  for (const auto group : std::views::split(address, ':')) {
    if (group.empty()) {
      gap_index = groups.size();
    } else {
      groups.emplace_back(group);
    }
  }
  constexpr size_t kGroupCount = 8;
  groups.insert(groups.begin() + static_cast<ptrdiff_t>(gap_index),
                kGroupCount - std::min(kGroupCount, groups.size()), "0");
  return std::format("{}:{}:{}:{}::/64", groups[0], groups[1], groups[2], groups[3]);
}

double get_address_limit_factor(int max_connections_per_address) {
  return std::max(
      1.0, static_cast<double>(max_connections_per_address) / limits::kMaxConnectionsPerAddress);
}

AddressLimits::AddressLimits(int max_connections_per_address)
    : definitions_(make_definitions(max_connections_per_address)),
      buckets_(limits::kMaxRateLimitEntries, make_full_buckets()) {}

TokenBucket& AddressLimits::get_bucket(std::string_view address, AddressLimit limit) {
  return buckets_.get_or_insert(make_address_key(address))[std::to_underlying(limit)];
}

std::string AddressLimits::describe_limit(AddressLimit limit) const {
  const auto& [subject, rate] = definitions_[std::to_underlying(limit)];
  return std::format("The limit on {} from one address is {:g} a second, with a burst of {}.",
                     subject, rate.per_second, rate.burst);
}

std::vector<AddressLimits::Definition> AddressLimits::make_definitions(
    int max_connections_per_address) {
  const double factor = get_address_limit_factor(max_connections_per_address);
  const auto scale_rate = [&](Rate rate) {
    return Rate{rate.per_second * factor, static_cast<int>(rate.burst * factor)};
  };
  return {{"new connections", scale_rate(limits::kConnectionRate)},
          {"sign-ins", scale_rate(limits::kSignInRate)},
          {"new names", {limits::kNewNamesPerSecond, 2 * max_connections_per_address}},
          {"database queries", scale_rate(limits::kQueryRate)},
          {"replay pieces", scale_rate(limits::kReplayPieceRate)},
          {"requests before sign-in", scale_rate(limits::kAnonymousRequestRate)},
          {"requests by players", scale_rate(limits::kPlayerRequestRate)},
          {"new rooms", scale_rate(limits::kNewRoomRate)},
          {"race starts", scale_rate(limits::kRaceStartRate)},
          // Not scaled, because it protects secrets rather than capacity.
          {"wrong room codes", limits::kInvalidRoomCodeRate},
          {"HTTP requests", scale_rate(limits::kHttpRequestRate)},
          {"API, QR code and metrics requests", scale_rate(limits::kDynamicHttpRequestRate)}};
}

std::vector<TokenBucket> AddressLimits::make_full_buckets() const {
  std::vector<TokenBucket> buckets;
  buckets.reserve(definitions_.size());
  for (const Definition& definition : definitions_) buckets.emplace_back(definition.rate);
  return buckets;
}

int AddressCounter::increment_count(std::string_view address) {
  ++total_count_;
  return ++counts_[make_address_key(address)];
}

void AddressCounter::decrement_count(std::string_view address) {
  --total_count_;
  const auto entry = counts_.find(make_address_key(address));
  if (--entry->second == 0) counts_.erase(entry);
}

}  // namespace race2048::server
