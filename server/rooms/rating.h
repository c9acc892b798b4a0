// Skill ratings: the Plackett–Luce model of Weng and Lin, "A Bayesian Approximation Method for
// Online Ranking" (2011), for players who each race for themselves.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace race2048::server {

struct Rating {
  double mu = 25;
  double sigma = 25.0 / 3;

  // The displayed rating: initially 1,500. A first two-player race changes it by about 50.
  int to_points() const;
  bool operator==(const Rating&) const = default;
};

struct RatingInput {
  Rating rating;
  uint32_t place = 0;  // Equal places are a tie.
  // False for a racer who left or never moved. A tie with stronger racers would otherwise pay.
  bool may_gain = true;
};

std::vector<Rating> compute_ratings(std::span<const RatingInput> inputs);

}  // namespace race2048::server
