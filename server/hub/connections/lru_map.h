// A map of bounded size that evicts its least recently used entry.
#pragma once

#include <list>
#include <map>
#include <utility>

namespace race2048::server {

template <class Key, class Value>
class LruMap {
 public:
  LruMap(size_t capacity, Value initial_value)
      : capacity_(capacity), initial_value_(std::move(initial_value)) {}

  // The reference is valid until `capacity` other keys have been used.
  Value& get_or_insert(const Key& key) {
    const auto [position, is_new] = index_.try_emplace(key);
    if (!is_new) {
      entries_.splice(entries_.begin(), entries_, position->second);
      return entries_.front().second;
    }
    position->second = entries_.emplace(entries_.begin(), key, initial_value_);
    if (entries_.size() > capacity_) {
      index_.erase(entries_.back().first);
      entries_.pop_back();
    }
    return entries_.front().second;
  }

 private:
  using Entries = std::list<std::pair<Key, Value>>;

  size_t capacity_;
  Value initial_value_;
  Entries entries_;  // Most recently used first.
  // Not a hash table, which would stall the network thread when it rehashes.
  std::map<Key, typename Entries::iterator> index_;
};

}  // namespace race2048::server
