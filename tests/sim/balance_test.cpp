// Mode balance, measured by duels. RACE2048_DUELS sets the duel count. Tests print statistics.
#include <gtest/gtest.h>

#include <print>

#include "tests/sim/duels.h"

namespace race2048 {
namespace {

using namespace std::chrono_literals;

uint32_t get_duel_count(uint32_t usual) {
  const char* override_value = std::getenv("RACE2048_DUELS");
  return override_value != nullptr ? std::stoul(override_value) : usual;
}

class Balance : public testing::TestWithParam<ModeKind> {
 protected:
  static double measure_search_win_rate(const Strategy& opponent) {
    // Sprint needs more samples because its margin is smallest; its races are also short.
    const uint32_t count = get_duel_count(GetParam() == ModeKind::Sprint ? 200 : 20);
    double wins = 0;
    for (uint32_t seed = 1; seed <= count; ++seed)
      wins += run_duel({.mode = GetParam()}, seed, kSearchStrategy, opponent).first_won ? 1 : 0;
    std::println("{}: the thinker wins {:.1f}% of {}", get_mode_info(GetParam()).key,
                 100 * wins / count, count);
    return wins / count;
  }
};

TEST_P(Balance, SearchBeatsKeyCyclingInThreeRacesOfFour) {
  EXPECT_GE(measure_search_win_rate(kKeyCyclingStrategy), 0.75);
}

TEST_P(Balance, SearchBeatsStallingInThreeRacesOfFour) {
  EXPECT_GE(measure_search_win_rate(make_stalling_strategy(GetParam())), 0.75);
}

INSTANTIATE_TEST_SUITE_P(In, Balance,
                         testing::Values(ModeKind::Sprint, ModeKind::Timed, ModeKind::Survival,
                                         ModeKind::Knockout, ModeKind::Battle),
                         [](const auto& mode) {
                           return std::string(get_mode_info(mode.param).key);
                         });

TEST(BattleCrowd, StallingAgainstManyRivalsWinsAtMostOneRaceOfFour) {
  for (const size_t rival_count : {2, 7, 63}) {
    for (const Strategy& slow :
         {make_stalling_strategy(ModeKind::Battle), Strategy{.moves_per_second = 0.5}}) {
      const uint32_t count = std::max(get_duel_count(56) / static_cast<uint32_t>(rival_count), 1U);
      uint32_t wins = 0;
      for (uint32_t seed = 1; seed <= count; ++seed) {
        wins +=
            run_duel({.mode = ModeKind::Battle}, seed, slow, kSearchStrategy, rival_count).first_won
                ? 1
                : 0;
      }
      std::println("among {} thinkers, {} moves a second wins {} of {}", rival_count,
                   slow.moves_per_second, wins, count);
      EXPECT_LE(4 * wins, count);
    }
  }
}

TEST(BattleLength, ADuelUsuallyLastsOneToFourMinutesOnEveryBoardThatCanLastThatLong) {
  for (const int size : {4, 5, 6, 8}) {
    for (const RuleSetInfo& rules : kRuleSets) {
      std::vector<RaceTime> durations;
      for (uint32_t seed = 1; seed <= get_duel_count(size == 4 ? 20 : 2); ++seed) {
        durations.push_back(run_duel({.mode = ModeKind::Battle, .rules = rules.kind, .size = size},
                                     seed, kSearchStrategy, kSearchStrategy)
                                .duration);
      }
      std::ranges::sort(durations);
      const auto usual = std::ranges::count_if(
          durations, [](RaceTime duration) { return duration >= 1min && duration <= 4min; });
      std::println("{0}x{0} {1}: {2} of {3} in range, median {4} ms", size, rules.key, usual,
                   durations.size(), durations[durations.size() / 2].count());
      EXPECT_GE(4 * usual, 3 * std::ssize(durations));
    }
  }
}

}  // namespace
}  // namespace race2048
