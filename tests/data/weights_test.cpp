#include "coterie/data/weights.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "coterie/base/error.h"

namespace coterie {
namespace {

TEST(Weights, EachRowIsDrawnItsShareOfTimesRoundedUpOrDown) {
  const std::vector<double> weights{0.3, 0, 2.5, 1.2, 4, 0};
  std::vector<double> mean(weights.size());
  constexpr int kSeeds = 2000;
  for (int seed = 0; seed < kSeeds; ++seed) {
    Random random(seed);
    const std::vector<Index> rows = rows_by_weight(weights, 8, random);
    ASSERT_EQ(rows.size(), 8);
    ASSERT_TRUE(std::ranges::is_sorted(rows));
    for (Index i = 0; i < std::ssize(weights); ++i) {
      const auto times = static_cast<double>(std::ranges::count(rows, i));
      ASSERT_LT(std::abs(times - weights[i]), 1);
      mean[i] += times / kSeeds;
    }
  }
  EXPECT_THAT(mean, testing::Pointwise(testing::DoubleNear(0.04), weights));
}

TEST(Weights, SmallWholeOnesRepeatTheRows) {
  for (int seed = 0; seed < 50; ++seed) {
    Random random(seed);
    EXPECT_THAT(weighted_rows(relative_weights({2, 1, 0, 3}), random), testing::ElementsAre(0, 0, 1, 3, 3, 3));
  }
}

TEST(Weights, BadOnesAreRefused) {
  Table table = Table::numeric({2, 1});
  for (const std::vector<double>& weights : {std::vector{1.0}, {1.0, -1.0}, {1.0, std::nan("")}, {0.0, 0.0}}) {
    table.weights = weights;
    EXPECT_THROW(check_weights(table), InputError);
  }
}

TEST(Weights, GiveSharesAndAnEffectiveSize) {
  EXPECT_THAT(cluster_shares(Partition({0, 0, 1, kNoLabel}), std::vector{1.0, 1.0, 6.0, 50.0}),
              testing::ElementsAre(0.25, 0.75));
  EXPECT_DOUBLE_EQ(effective_rows(std::vector{1.0, 1.0, 2.0}), 16.0 / 6);
}

}  // namespace
}  // namespace coterie
