#include <gmock/gmock.h>

#include <cmath>

#include "coterie/base/random.h"
#include "coterie/cluster/kmeans.h"
#include "coterie/cluster/latent_class.h"
#include "coterie/cluster/tied_gaussian.h"
#include "coterie/validate/compare.h"

namespace coterie {
namespace {

/// The classes i % k, with a third of the labels drawn anew.
std::vector<Label> rough_start(Index objects, int k, Random& random) {
  std::vector<Label> labels(objects);
  for (Index i = 0; i < objects; ++i) labels[i] = static_cast<Label>(random.chance(0.33) ? random.below(k) : i % k);
  return labels;
}

double agreement_with_remainders(const std::vector<Label>& labels, int k) {
  std::vector<Label> classes(labels.size());
  for (std::size_t i = 0; i < labels.size(); ++i) classes[i] = static_cast<Label>(i % k);
  return compare(Partition(classes), Partition(labels), "adjusted_rand");
}

TEST(TiedGaussians, OneStepGivesFishersDiscriminant) {
  // The means are (-2, 0) and (2, 0), and the pooled covariance is [[1, 0.5], [0.5, 0.5]].
  const Tiles data(Matrix<float>(8, 2, {-3, -1, -1, 1, -3, 0, -1, 0, 1, -1, 3, 1, 1, 0, 3, 0}));
  const LinearMixture fit = fit_tied_gaussians(data, std::vector<Label>{0, 0, 0, 0, 1, 1, 1, 1}, 2, {1, 0});
  EXPECT_THAT(fit.weights.values(), testing::Pointwise(testing::FloatNear(1e-2F), std::vector<float>{-4, 4, 4, -4}));
  EXPECT_NEAR(fit.intercepts[0], std::log(4) - 4, 1e-2);
}

TEST(TiedGaussians, PartLongParallelGroupsThatKmeansCutsAcross) {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    Random random(seed);
    Tiles data(300, 2);
    for (Index i = 0; i < 300; ++i) {
      const double along = 10 * random.normal();
      const double across = random.normal() + (i % 2 == 0 ? -4 : 4);
      data(i, 0) = static_cast<float>(along + across);
      data(i, 1) = static_cast<float>(along - across);
    }
    const LinearMixture fit = fit_tied_gaussians(data, rough_start(300, 2, random), 2, {.ridge = 1e-3});
    EXPECT_GT(agreement_with_remainders(likeliest_components(data, fit), 2), 0.95) << seed;
    EXPECT_LT(agreement_with_remainders(kmeans(data, 2, random).labels, 2), 0.5) << seed;
  }
}

TEST(Indicators, TellDummiesFromFlagsAndNumbers) {
  const Tiles data(Matrix<float>(4, 5, {1, 0, 0, 5, 0.1F, 0, 1, 0, 5, 0.2F, 0, 0, 1, 7, 0.3F, 1, 0, 0, 7, 0.4F}));
  std::vector<std::tuple<Index, Index, bool>> spans;
  for (const auto [first, last, is_categorical] : Indicators(data).variables)
    spans.emplace_back(first, last, is_categorical);
  EXPECT_THAT(spans, testing::ElementsAre(std::tuple(0, 3, true), std::tuple(3, 4, true), std::tuple(4, 5, false)));
}

TEST(LatentClasses, ScoresAreTheLogProbabilitiesOfTheDefinition) {
  // One flag and one number. A class has the prior of two objects of the whole table.
  const Tiles data(Matrix<float>(6, 2, {1, -3, 1, -2, 0, -1, 0, 1, 0, 2, 0, 3}));
  const LinearMixture fit =
      fit_latent_classes(with_squares(data), Indicators(data), std::vector<Label>{0, 0, 0, 1, 1, 1}, 2, 1);
  const double chance = (2 + (2.0 / 3)) / 5;
  const double mean = -6.0 / 5;
  const double variance = (14.0 / 3) - (mean * mean);
  const double expected =
      std::log(3) + std::log(chance) - (((-2 - mean) * (-2 - mean) / variance) + std::log(variance)) / 2;
  EXPECT_NEAR(fit.intercepts[0] + fit.weights(0, 0) - (2 * fit.weights(0, 1)) + (4 * fit.weights(0, 3)), expected,
              1e-5);
}

TEST(LatentClasses, FindClassesInAnswersOfYesOrNo) {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    Random random(seed);
    Tiles data(300, 18);
    for (Index i = 0; i < 300; ++i) {
      for (Index f = 0; f < 18; ++f) data(i, f) = random.chance(f % 3 == i % 3 ? 0.85 : 0.15) ? 0.5F : -0.5F;
    }
    const Tiles squared = with_squares(data);
    const LinearMixture fit = fit_latent_classes(squared, Indicators(data), rough_start(300, 3, random), 3, 30);
    EXPECT_GT(agreement_with_remainders(likeliest_components(squared, fit), 3), 0.93) << seed;
  }
}

}  // namespace
}  // namespace coterie
