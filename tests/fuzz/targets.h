// One function for each parser of untrusted bytes. Each aborts if a property does not hold.
#pragma once

#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

namespace race2048 {

struct FuzzTarget {
  std::string name;
  void (*run)(std::string_view input);
  std::vector<std::string> seeds;  // Valid inputs for the initial corpus.
};

std::vector<FuzzTarget> get_text_targets();
std::vector<FuzzTarget> get_wire_targets();
std::vector<FuzzTarget> get_web_targets();

inline std::vector<FuzzTarget> get_fuzz_targets() {
  std::vector<FuzzTarget> targets = get_text_targets();
  for (FuzzTarget& target : get_wire_targets()) targets.push_back(std::move(target));
  for (FuzzTarget& target : get_web_targets()) targets.push_back(std::move(target));
  return targets;
}

inline void require_true(bool condition) {
  if (!condition) std::abort();
}

}  // namespace race2048
