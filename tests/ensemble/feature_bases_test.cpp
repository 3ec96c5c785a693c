#include "coterie/ensemble/base_clusterer.h"

#include <cmath>

#include "coterie/base/named.h"
#include "support/samples.h"

namespace coterie {
namespace {

TEST(FeatureBases, LabelTheirOwnDataAsTheFitDidAndAcceptOnlyTheirShapes) {
  for (const FeatureBase& base : feature_bases()) {
    for (const Index objects : {1, 3, 150}) {
      SCOPED_TRACE(base.name);
      const Tiles data(test::small_integers(objects, 3, 1));
      Random random(0);
      FeatureBase::Fit fit = base.fit(data, 4, 20, random);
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

TEST(FeatureBases, RefuseALandmarkWithADamagedLabel) {
  FeatureBase::Parameters parameters = landmark_parameters(Matrix<float>(2, 3), std::vector<Label>{0, 1});
  for (const float label : {-1.0F, 2.0F, std::nanf(""), 1e30F}) {
    parameters[1](1, 0) = label;
    EXPECT_FALSE(named(feature_bases(), "spectral", "base").accepts(parameters, 3, 2)) << label;
  }
}

}  // namespace
}  // namespace coterie
