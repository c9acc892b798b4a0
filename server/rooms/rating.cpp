#include "server/rooms/rating.h"

#include <algorithm>
#include <cmath>

namespace race2048::server {
namespace {

constexpr double kBeta = 25.0 / 6;  // The paper's beta: how much one performance varies.
constexpr double kTau =
    25.0 / 300;  // Uncertainty added per race, so that a rating tracks changes in skill.
constexpr double kMinShrinkage = 0.0001;

double compute_variance(const RatingInput& racer) {
  return racer.rating.sigma * racer.rating.sigma + kTau * kTau;
}

}  // namespace

int Rating::to_points() const { return std::max(1, static_cast<int>(std::lround(1000 + 20 * mu))); }

std::vector<Rating> compute_ratings(std::span<const RatingInput> inputs) {
  double total_deviation = 0;
  for (const RatingInput& racer : inputs)
    total_deviation += compute_variance(racer) + kBeta * kBeta;
  total_deviation = std::sqrt(total_deviation);
  std::vector<double> strengths;
  for (const RatingInput& racer : inputs)
    strengths.push_back(std::exp(racer.rating.mu / total_deviation));

  // Each place is a draw among those who have not been placed higher.
  std::vector<double> residuals(inputs.size());
  std::vector<double> information(inputs.size());
  for (size_t drawn_index = 0; drawn_index < inputs.size(); ++drawn_index) {
    const uint32_t place = inputs[drawn_index].place;
    const auto tie_count =
        static_cast<double>(std::ranges::count(inputs, place, &RatingInput::place));
    double total_strength = 0;
    for (size_t index = 0; index < inputs.size(); ++index)
      total_strength += inputs[index].place >= place ? strengths[index] : 0;
    for (size_t index = 0; index < inputs.size(); ++index) {
      if (inputs[index].place < place) continue;
      const double probability = strengths[index] / total_strength;
      residuals[index] += ((index == drawn_index ? 1 : 0) - probability) / tie_count;
      information[index] += probability * (1 - probability) / tie_count;
    }
  }

  std::vector<Rating> ratings;
  for (size_t index = 0; index < inputs.size(); ++index) {
    const double variance = compute_variance(inputs[index]);
    const double shrinkage =
        1 - std::pow(std::sqrt(variance) / total_deviation, 3) * information[index];
    const double residual =
        inputs[index].may_gain ? residuals[index] : std::min(residuals[index], 0.0);
    ratings.push_back({inputs[index].rating.mu + variance / total_deviation * residual,
                       std::sqrt(variance * std::max(shrinkage, kMinShrinkage))});
  }
  return ratings;
}

}  // namespace race2048::server
