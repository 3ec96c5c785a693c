#include "coterie/cluster/constrained_kmeans.h"

#include <gtest/gtest.h>

#include <algorithm>

namespace coterie {
namespace {

/// Two normal features, the first three rows far out, and the feature of zeros.
Tiles cloud_with_far_rows(Random& random) {
  Tiles data(200, 3);
  for (Index i = 0; i < data.objects(); ++i) {
    for (Index f = 0; f < 2; ++f) data(i, f) = static_cast<float>(random.normal() + (i < 3 ? 30 : 0));
  }
  return data;
}

TEST(ConstrainedKmeans, NoClusterIsTooSmallAndTheCentresGiveTheLabels) {
  for (int seed = 0; seed < 20; ++seed) {
    Random random(seed);
    const Tiles data = cloud_with_far_rows(random);
    const Matrix<float> start = kmeans_plus_plus(data, 4, random);
    ASSERT_LE(Partition(lloyd(data, start, 100).labels).cluster_sizes().back(), 3);
    const KmeansResult fit = constrained_lloyd(data, start, 0.1, 100);
    const Partition partition(fit.labels);
    EXPECT_EQ(partition.k(), 4);
    EXPECT_GE(partition.cluster_sizes().back(), 20) << seed;
    EXPECT_EQ(nearest_centres(data, fit.centres), fit.labels);
  }
}

TEST(ConstrainedKmeans, IsLloydsAlgorithmWhereTheLimitDoesNotBind) {
  Random random(1);
  const Tiles data = cloud_with_far_rows(random);
  const Matrix<float> start = kmeans_plus_plus(data, 3, random);
  const KmeansResult free = lloyd(data, start, 100);
  const KmeansResult fit = constrained_lloyd(data, start, 0.01, 100);
  EXPECT_EQ(fit.labels, free.labels);
  EXPECT_DOUBLE_EQ(inertia_without_tolls(data, fit), inertia(data, free));
}

}  // namespace
}  // namespace coterie
