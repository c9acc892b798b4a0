#include "server/rooms/rating.h"

#include <gtest/gtest.h>

#include <fstream>
#include <map>

namespace race2048::server {
namespace {

TEST(Ratings, AgreeWithOpenskillFromADuelToSixtyFourWithTies) {
  std::ifstream table(RACE2048_SOURCE_DIR "/tests/server/rooms/openskill.tsv");
  std::string heading;
  std::getline(std::getline(table, heading), heading);
  std::map<int, std::pair<std::vector<RatingInput>, std::vector<Rating>>> races;
  int race = 0;
  RatingInput before;
  Rating after;
  while (table >> race >> before.place >> before.rating.mu >> before.rating.sigma >> after.mu >>
         after.sigma) {
    races[race].first.push_back(before);
    races[race].second.push_back(after);
  }
  ASSERT_EQ(races.size(), 11);
  for (const auto& [number, expected] : races) {
    const std::vector<Rating> actual = compute_ratings(expected.first);
    for (size_t index = 0; index < actual.size(); ++index) {
      EXPECT_NEAR(actual[index].mu, expected.second[index].mu, 1e-9) << number;
      EXPECT_NEAR(actual[index].sigma, expected.second[index].sigma, 1e-9) << number;
    }
  }
}

}  // namespace
}  // namespace race2048::server
