#include "server/rooms/result_classification.h"

#include <gtest/gtest.h>

#include "shared/wire/leaderboard_keys.h"
#include "shared/wire/limits.h"

namespace race2048::server {
namespace {

class ClassifyResult : public testing::Test {
 protected:
  ResultClassification classify_place(uint32_t place,
                                      bool is_repeated_daily_attempt = false) const {
    return classify_result(race_, race_.standings.at(place - 1), is_repeated_daily_attempt);
  }

  // A Sprint of two people, of whom the first has finished.
  RaceSnapshot race_{
      .standings = {{.player = {PlayerId{1}},
                     .place = 1,
                     .game = {.turn = 9},
                     .time = Millis(700),
                     .sort_key = 99},
                    {.player = {PlayerId{2}}, .place = 2, .game = {.turn = 5}, .sort_key = 8}}};
};

TEST_F(ClassifyResult, TheWinnerOfAnOrdinaryRaceCountsForEverything) {
  const ResultClassification winner = classify_place(1);
  EXPECT_TRUE(winner.is_game && winner.is_win && winner.can_be_personal_best);
  EXPECT_EQ(winner.leaderboard, make_leaderboard_key(race_.options, false));
  EXPECT_EQ(winner.rated_place, 1U);
  EXPECT_EQ(winner.sprint_time, Millis(700));
}

TEST_F(ClassifyResult, AnUnfinishedSprintIsNoPersonalBestAndGetsThePenaltyTime) {
  const ResultClassification loser = classify_place(2);
  EXPECT_TRUE(loser.is_game);
  EXPECT_FALSE(loser.is_win || loser.can_be_personal_best);
  EXPECT_EQ(loser.rated_place, 2U);
  EXPECT_EQ(loser.sprint_time, limits::kMaxRaceDuration);
}

TEST_F(ClassifyResult, UnrankedOptionsExcludeFromLeaderboardAndRatingButNotFromWins) {
  for (const auto& [options, reason] :
       {std::pair(RaceOptions{.no_limits = true}, pb::EXCLUSION_NO_LIMITS),
        std::pair(RaceOptions{.practice = true}, pb::EXCLUSION_PRACTICE),
        std::pair(RaceOptions{.ghost = Ghost::OfPerson}, pb::EXCLUSION_GHOST)}) {
    race_.options = options;
    EXPECT_EQ(classify_place(1).leaderboard, std::unexpected(reason));
    EXPECT_EQ(classify_place(1).rated_place, std::unexpected(reason));
    EXPECT_TRUE(classify_place(1).is_win);
  }
}

TEST_F(ClassifyResult, ListingAndRatingAreIndependent) {
  race_.options = {.size = 5};
  EXPECT_TRUE(classify_place(1).leaderboard);
  EXPECT_EQ(classify_place(1).rated_place, std::unexpected(pb::EXCLUSION_OPTIONS_NOT_RATED));
  race_.options = {.mode = ModeKind::Battle};
  EXPECT_EQ(classify_place(1).leaderboard, std::unexpected(pb::EXCLUSION_MODE_NOT_LISTED));
  EXPECT_TRUE(classify_place(1).rated_place);
}

TEST_F(ClassifyResult, AnInterruptionExcludesAllButTheFirstDailyAttempt) {
  race_.standings[0].was_interrupted = true;
  EXPECT_EQ(classify_place(1).leaderboard, std::unexpected(pb::EXCLUSION_INTERRUPTED));
  EXPECT_EQ(classify_place(1).rated_place, std::unexpected(pb::EXCLUSION_INTERRUPTED));
  race_.options = kDailyChallenge;
  EXPECT_TRUE(classify_place(1).leaderboard);
  EXPECT_EQ(classify_place(1, true).leaderboard, std::unexpected(pb::EXCLUSION_REPEATED_DAILY));
}

TEST_F(ClassifyResult, AVoidRaceCountsForNothingAndPenalizesOnlyRacersWhoLeftOrAborted) {
  race_.called_off = AbortKind::Void;
  EXPECT_EQ(classify_place(1).leaderboard, std::unexpected(pb::EXCLUSION_VOID));
  EXPECT_FALSE(classify_place(1).is_game);
  EXPECT_FALSE(classify_place(1).is_win);
  EXPECT_EQ(classify_place(1).rated_place, std::unexpected(pb::EXCLUSION_VOID));
  EXPECT_EQ(classify_place(2).sprint_time, std::nullopt);
  race_.standings[1].left = true;
  EXPECT_EQ(classify_place(2).sprint_time, limits::kMaxRaceDuration);
  std::swap(race_.standings[1].left, race_.standings[1].aborted_race);
  EXPECT_EQ(classify_place(2).sprint_time, limits::kMaxRaceDuration);
}

TEST_F(ClassifyResult, RacersWhoFinishedBeforeAnInterruptionAreRatedAmongThemselves) {
  race_.standings.push_back({.place = 3, .game = {.turn = 1}, .was_interrupted = true});
  EXPECT_EQ(classify_place(2).rated_place, 2U);
  EXPECT_EQ(classify_place(3).rated_place, std::unexpected(pb::EXCLUSION_INTERRUPTED));
  EXPECT_EQ(classify_place(3).sprint_time, std::nullopt);
  race_.standings[1].was_interrupted = true;
  EXPECT_EQ(classify_place(1).rated_place, std::unexpected(pb::EXCLUSION_INTERRUPTED));
  EXPECT_TRUE(classify_place(1).leaderboard && classify_place(1).is_win);
}

TEST_F(ClassifyResult, AnOwnerWhoAbortsConcedesToPeopleStillRacingAndDoesNotBeatSuchABot) {
  race_.options = {.mode = ModeKind::Survival};
  race_.called_off = AbortKind::KeepResults;
  race_.standings[0].aborted_race = race_.standings[1].is_active = true;
  EXPECT_EQ(classify_place(1).rated_place, 2U);
  EXPECT_TRUE(classify_place(2).is_win);
  EXPECT_EQ(count_series_points(race_.standings[1], race_.standings), 2);
  race_.standings[1].player.bot = true;
  EXPECT_FALSE(classify_place(1).is_win || classify_place(2).is_win);
  EXPECT_EQ(count_series_points(race_.standings[0], race_.standings), 1);
}

TEST_F(ClassifyResult, ABotHasItsOwnLeaderboardAndIsNoRival) {
  race_.standings[1].player.bot = true;
  EXPECT_EQ(classify_place(2).leaderboard, make_leaderboard_key(race_.options, true));
  EXPECT_EQ(classify_place(2).rated_place, std::unexpected(pb::EXCLUSION_BOT));
  EXPECT_EQ(classify_place(1).rated_place, std::unexpected(pb::EXCLUSION_NO_RIVAL));
}

TEST_F(ClassifyResult, RacersWhoNeverMovedTieAndRankAboveRacersWhoLeft) {
  for (Standing& standing : race_.standings) standing.game.turn = 0;
  EXPECT_FALSE(classify_place(1).is_win);
  EXPECT_EQ(classify_place(1).rated_place, std::unexpected(pb::EXCLUSION_NO_RIVAL));
  race_.standings[0].left = true;
  race_.standings[0].game.turn = 1;
  EXPECT_LT(classify_place(2).rated_place.value(), classify_place(1).rated_place.value());
}

TEST_F(ClassifyResult, AnOpenSoloGameIsListedButIsNoGameYet) {
  race_.options = {.mode = ModeKind::Solo};
  race_.standings.pop_back();
  race_.ended = false;
  EXPECT_TRUE(classify_place(1).leaderboard);
  EXPECT_FALSE(classify_place(1).is_game);
  EXPECT_EQ(classify_place(1).sprint_time, std::nullopt);
}

}  // namespace
}  // namespace race2048::server
