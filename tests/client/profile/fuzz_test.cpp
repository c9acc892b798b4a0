#include <gtest/gtest.h>

#include <random>

#include "tests/fuzz/targets.h"

namespace race2048 {
namespace {

// A smoke test of the scripts/fuzz targets that needs no Clang. A target aborts on a failure.
TEST(FuzzTargets, SurviveTheirSeedsWithAFewBytesChanged) {
  std::mt19937 random(2048);
  for (const FuzzTarget& target : get_fuzz_targets()) {
    ASSERT_FALSE(target.seeds.empty()) << target.name;
    for (const std::string& seed : target.seeds) {
      for (int round = 0; round < 40; ++round) {
        std::string input = seed;
        for (int change = 0; change < round % 4; ++change)
          input[random() % input.size()] = static_cast<char>(random());
        target.run(input);
      }
    }
  }
}

}  // namespace
}  // namespace race2048
