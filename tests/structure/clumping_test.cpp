#include "coterie/structure/clumping.h"

#include <gtest/gtest.h>

#include <cmath>

namespace coterie {
namespace {

Tiles on_a_line(const std::vector<float>& values) { return Tiles(Matrix<float>(std::ssize(values), 1, values)); }

TEST(Clumping, CompactnessIsMinusTheLogOfTheVarianceLeft) {
  EXPECT_NEAR(compactness(on_a_line({-1.5, -0.5, 0.5, 1.5}), 2, Random(0)), -std::log(0.25), 1e-3);
}

TEST(Clumping, TheNeighbourhoodIsThatOfTheTwoNearest) {
  const Neighbourhood near = neighbourhood(on_a_line({0, 1, 3, 7}));
  EXPECT_NEAR(near.closeness, -std::log(9.0 * 4 * 9 * 36) / 4, 1e-3);
  // Only 1 lies between its two.
  EXPECT_NEAR(near.straightness, -0.5, 1e-3);
}

TEST(Clumping, AValleyIsAsDeepAsItsLowerPeak) {
  std::vector<float> values(100, 0);
  values.insert(values.end(), 25, 1);
  values.push_back(NAN);
  EXPECT_NEAR(valley_depth(values), std::sqrt(25.375) - std::sqrt(0.375), 1e-9);
  EXPECT_EQ(valley_depth(std::vector<float>(9, 2)), 0);
}

}  // namespace
}  // namespace coterie
