#include "coterie/transform/noise.h"

#include <cmath>

#include "coterie/base/random.h"
#include "coterie/transform/features.h"
#include "support/samples.h"

namespace coterie {
namespace {

/// Of six features, the first three are as `set` makes them, and the others normal, uniform and skewed noise.
template <class Set>
int tables_with_noise(const std::vector<Index>& expected, Set set) {
  int count = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Random random(seed);
    Matrix<double> values(300, 6);
    for (Index i = 0; i < 300; ++i) {
      for (double& x : values.row(i)) x = random.normal();
      values(i, 4) = random.uniform();
      values(i, 5) = std::exp(values(i, 5));
      set(values.row(i), random);
    }
    const Table table = Table::numeric(values);
    const Tiles features = Encoding::fit(table, Scale::standard).encode(table);
    count += noise_variables(features, Indicators(features).variables) == expected ? 1 : 0;
  }
  return count;
}

TEST(Noise, IndependentFeaturesWithOneModeAreAllNoise) {
  EXPECT_GE(tables_with_noise({0, 1, 2, 3, 4, 5}, [](auto, Random&) {}), 36);
}

TEST(Noise, UncorrelatedButDependentFeaturesAreKeptAndSoIsOneWithTwoModes) {
  const auto set = [](std::span<double> row, Random& random) {
    const double spread = random.chance(0.5) ? 1 : 6;
    row[0] *= spread;
    row[1] *= spread;
    row[2] += random.chance(0.5) ? 6 : 0;
  };
  EXPECT_GE(tables_with_noise({3, 4, 5}, set), 36);
}

TEST(Noise, AFeatureThatHoldsASmallDistantGroupIsKept) {
  const auto set = [](std::span<double> row, Random& random) { row[0] += random.chance(0.05) ? 12 : 0; };
  EXPECT_GE(tables_with_noise({1, 2, 3, 4, 5}, set), 34);
}

}  // namespace
}  // namespace coterie
