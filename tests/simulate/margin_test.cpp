#include "coterie/simulate/margin.h"

#include <gmock/gmock.h>

#include <cmath>
#include <numeric>
#include <set>

#include "coterie/base/random.h"

namespace coterie {
namespace {

using testing::ElementsAre;

double loss(const std::vector<double>& spacings, const std::vector<double>& means) {
  double sum = 0;
  for (std::size_t i = 0; i < means.size(); ++i) sum += std::log(means[i]) + (spacings[i] / means[i]);
  return sum;
}

TEST(UnimodalSpacings, KeepsAValleyAndPoolsAHump) {
  EXPECT_THAT(unimodal_spacings(std::vector{4.0, 2.0, 1.0, 3.0}), ElementsAre(4, 2, 1, 3));
  EXPECT_THAT(unimodal_spacings(std::vector{1.0, 1.0, 10.0, 2.0}), ElementsAre(1, 1, 6, 6));
}

TEST(UnimodalSpacings, IsTheLikeliestOfAllWaysToPool) {
  Random random(1);
  for (int trial = 0; trial < 50; ++trial) {
    std::vector<double> spacings(7);
    for (double& spacing : spacings) spacing = random.uniform(0.1, 3);
    double best = INFINITY;
    for (unsigned cuts = 64; cuts < 128; ++cuts) {
      std::vector<double> means;
      for (std::size_t end = 1; end <= spacings.size(); ++end) {
        if (((cuts >> (end - 1)) & 1U) == 0) continue;
        const double sum = std::accumulate(spacings.begin() + means.size(), spacings.begin() + end, 0.0);
        means.resize(end, sum / static_cast<double>(end - means.size()));
      }
      const auto mode = std::min_element(means.begin(), means.end());
      if (std::is_sorted(means.begin(), mode, std::greater()) && std::is_sorted(mode, means.end())) {
        best = std::min(best, loss(spacings, means));
      }
    }
    EXPECT_NEAR(loss(spacings, unimodal_spacings(spacings)), best, 1e-12);
  }
}

TEST(Margin, FollowsASkewedLaw) {
  Random random(2);
  std::vector<float> values(4000);
  for (float& x : values) x = static_cast<float>(std::exp(random.normal()));
  const Margin margin(values);
  for (const float z : {-1.5F, 0.0F, 1.5F}) EXPECT_NEAR(margin.at_score(z), margin.winsorised(std::exp(z)), 0.05) << z;
  EXPECT_LT(margin.coarseness(), 0.01);
}

TEST(Margin, FillsTheHoleBetweenTwoGroupsOfWholeNumbers) {
  std::vector<float> values;
  for (int i = 0; i < 300; ++i) values.push_back(static_cast<float>((i % 3) + (i % 2 * 20)));
  const Margin margin(values);
  int in_the_hole = 0;
  Random random(3);
  for (int i = 0; i < 1000; ++i) {
    const float x = margin.at_score(static_cast<float>(random.normal()));
    in_the_hole += x > margin.winsorised(4) && x < margin.winsorised(18) ? 1 : 0;
  }
  EXPECT_GT(in_the_hole, 250);
}

TEST(Margin, KeepsCountsDiscrete) {
  const std::vector<float> values{0, 0, 1, 1, 1, 1, NAN, 2, 2, 2, 3, 3};
  const Margin margin(values);
  std::set<float> drawn;
  for (int step = -400; step <= 400; ++step) drawn.insert(margin.at_score(static_cast<float>(step) / 100));
  EXPECT_THAT(drawn,
              ElementsAre(margin.winsorised(0), margin.winsorised(1), margin.winsorised(2), margin.winsorised(3)));
  EXPECT_TRUE(std::isnan(margin.winsorised(NAN)));
}

TEST(NormalScores, ShareTiesAndSkipGaps) {
  std::vector<float> values{7, NAN, 100, 7, -3};
  to_normal_scores(values);
  const float end = std::sqrt(0.5F);
  EXPECT_THAT(values, testing::Pointwise(testing::FloatNear(1e-3), {0.0F, 0.0F, end, 0.0F, -end}));
}

}  // namespace
}  // namespace coterie
