// Perceptual colour metrics.
#pragma once

#include <array>
#include <cmath>

#include "client/ui/render/colour.h"

namespace race2048::ui {

using Triple = std::array<double, 3>;
using Matrix = std::array<Triple, 3>;

inline constexpr Matrix kNormalVision{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
// Protanopia, deuteranopia and tritanopia, from Machado, Oliveira and Fernandes (2009).
inline constexpr std::array<Matrix, 3> kColourBlindVision{{
    {{{0.152, 1.053, -0.205}, {0.115, 0.786, 0.099}, {-0.004, -0.048, 1.052}}},
    {{{0.367, 0.861, -0.228}, {0.280, 0.673, 0.047}, {-0.012, 0.043, 0.969}}},
    {{{1.256, -0.077, -0.179}, {-0.078, 0.931, 0.148}, {0.005, 0.691, 0.304}}},
}};

inline Triple multiply_matrix(const Matrix& matrix, const Triple& value) {
  Triple result{};
  for (size_t row = 0; row < 3; ++row) {
    for (size_t column = 0; column < 3; ++column)
      result[row] += matrix[row][column] * value[column];
  }
  return result;
}

// CIE XYZ, relative to white.
inline Triple to_xyz(Colour colour, const Matrix& vision = kNormalVision) {
  const auto linear = [](double channel) {
    channel /= 255;
    return channel <= 0.04045 ? channel / 12.92 : std::pow((channel + 0.055) / 1.055, 2.4);
  };
  constexpr Matrix kFromRgb{
      {{0.4124, 0.3576, 0.1805}, {0.2126, 0.7152, 0.0722}, {0.0193, 0.1192, 0.9505}}};
  const Triple xyz = multiply_matrix(
      kFromRgb, multiply_matrix(vision, {linear(colour.r), linear(colour.g), linear(colour.b)}));
  return {xyz[0] / 0.9505, xyz[1], xyz[2] / 1.089};
}

// WCAG's ratio, from 1 to 21.
inline double compute_contrast_ratio(Colour first, Colour second) {
  const double ratio = (to_xyz(first)[1] + 0.05) / (to_xyz(second)[1] + 0.05);
  return std::max(ratio, 1 / ratio);
}

// The distance in CIELAB. The just-noticeable difference is about 2.
inline double compute_colour_distance(Colour first, Colour second,
                                      const Matrix& vision = kNormalVision) {
  const auto to_lab = [&](Colour colour) {
    Triple xyz = to_xyz(colour, vision);
    for (double& part : xyz) part = part > 0.008856 ? std::cbrt(part) : 7.787 * part + 16.0 / 116;
    return Triple{116 * xyz[1], 500 * (xyz[0] - xyz[1]), 200 * (xyz[1] - xyz[2])};
  };
  const Triple a = to_lab(first);
  const Triple b = to_lab(second);
  return std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

}  // namespace race2048::ui
