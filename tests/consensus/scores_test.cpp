#include "coterie/consensus/scores.h"

#include <cmath>

#include "consensus/run.h"
#include "coterie/cluster/kmeans.h"
#include "coterie/consensus/functions/mixture.h"

namespace coterie {
namespace {

TEST(Qmi, EndsWhereKmeansOnTheFilledInColumnsOfHStands) {
  const Ensemble ensemble = test::sample_ensemble({.objects = 80, .missing = 0.3, .signal = 0.2});
  const Partition found = test::run_consensus("qmi", ensemble, 4).partition;
  ASSERT_EQ(found.k(), 4);
  const Matrix<double> h = test::dense_membership(ensemble);
  Tiles rows(h.rows(), h.columns());
  Matrix<float> centres(4, h.columns());
  Index a = 0;
  for (const Labeling& member : ensemble) {
    for (const Index size : member.cluster_sizes()) {
      for (Index i = 0; i < h.rows(); ++i) {
        rows(i, a) = member[i] == kNoLabel ? 1.0 * size / member.labelled() : h(i, a);
        centres(found[i], a) += rows(i, a) / found.cluster_sizes()[found[i]];
      }
      ++a;
    }
  }
  EXPECT_EQ(nearest_centres(rows, centres), found.labels());
}

TEST(Mixture, ReportsALikelihoodThatNeverFalls) {
  const Ensemble ensemble = test::sample_ensemble({.objects = 80, .members = 5, .missing = 0.3, .signal = 0.3});
  const Matrix<double> h = test::dense_membership(ensemble);
  Random random(0);
  SufficientStatistics statistics(ensemble, around_seeds(ensemble, 3, random), 3);
  EmSteps one_round = mixture_steps();
  one_round.max_rounds = 1;
  double before = -1e300;
  for (int round = 0; round < 20; ++round) {
    Fitted fitted = converge(ensemble, one_round, statistics);
    double likelihood = 0;
    for (Index i = 0; i < h.rows(); ++i) {
      double probability = 0;
      for (Index c = 0; c < 3; ++c) {
        double product = std::exp(fitted.scores.bias[c]);
        for (Index a = 0; a < h.columns(); ++a) product *= h(i, a) == 1 ? std::exp(fitted.scores.by_cluster(a, c)) : 1;
        probability += product;
      }
      likelihood += std::log(probability);
    }
    double first_member = 0;
    for (Index a = 0; a < ensemble[0].k(); ++a) first_member += std::exp(fitted.scores.by_cluster(a, 0));
    EXPECT_NEAR(first_member, 1, 1e-12);
    EXPECT_NEAR(fitted.statistics.objective, likelihood, 1e-8);
    EXPECT_GE(likelihood, std::exchange(before, likelihood) - 1e-8);
    statistics = std::move(fitted.statistics);
  }
}

}  // namespace
}  // namespace coterie
