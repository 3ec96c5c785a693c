#include "coterie/ensemble/base_clusterer.h"

#include <cmath>

#include "coterie/ensemble/bases/landmarks.h"
#include "support/samples.h"

namespace coterie {
namespace {

TEST(BaseClusterers, LabelTheirOwnDataAsTheFitDidAndAcceptOnlyTheirShapes) {
  for (const BaseClusterer& base : base_clusterers()) {
    if (base.uses_distances() || base.is_custom) continue;
    for (const Index objects : {1, 3, 150}) {
      SCOPED_TRACE(base.name);
      const Tiles data(test::small_integers(objects, 3, 1));
      Random random(0);
      FeatureFit fit = base.fit(data, 4, {.max_rounds = 20}, random).at(0);
      EXPECT_EQ(base.label(data, fit.parameters), fit.labels);
      EXPECT_THAT(fit.labels, testing::Each(testing::AllOf(testing::Ge(0), testing::Lt(4))));
      EXPECT_TRUE(base.accepts(fit.parameters, 3, 4));
      EXPECT_FALSE(base.accepts(fit.parameters, 2, 4));
      EXPECT_EQ(base.accepts(fit.parameters, 3, 1), objects == 1);
      fit.parameters.pop_back();
      EXPECT_FALSE(base.accepts(fit.parameters, 3, 4));
    }
  }
}

TEST(BaseClusterers, RefuseALandmarkWithADamagedLabel) {
  MemberParameters parameters = landmark_parameters(Matrix<float>(2, 3), std::vector<Label>{0, 1});
  for (const float label : {-1.0F, 2.0F, std::nanf(""), 1e30F}) {
    parameters[1](1, 0) = label;
    EXPECT_FALSE(base_clusterer("spectral").accepts(parameters, 3, 2)) << label;
  }
}

TEST(BaseClusterers, FitEveryKOfARangeAtOnce) {
  const Tiles data(test::small_integers(150, 3, 1));
  for (const BaseClusterer& base : base_clusterers()) {
    if (base.uses_distances() || base.is_custom) continue;
    Random random(0);
    const std::vector<FeatureFit> fits = base.fit(data, {2, 5}, {.max_rounds = 20}, random);
    ASSERT_EQ(fits.size(), 4) << base.name;
    for (int k = 2; k <= 5; ++k) {
      const FeatureFit& fit = fits[k - 2];
      EXPECT_TRUE(base.accepts(fit.parameters, 3, k)) << base.name;
      EXPECT_EQ(base.label(data, fit.parameters), fit.labels) << base.name;
    }
    EXPECT_GT(Partition(fits.back().labels).k(), Partition(fits.front().labels).k()) << base.name;
  }
}

}  // namespace
}  // namespace coterie
