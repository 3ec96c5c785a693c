#include "coterie/validate/confidence.h"

#include <algorithm>

#include "support/samples.h"

namespace coterie {
namespace {

Partition thirds(Index objects) {
  std::vector<Label> labels(objects);
  for (Index i = 0; i < objects; ++i) labels[i] = static_cast<Label>(i % 3);
  return Partition(labels);
}

TEST(Confidence, MatchesTheDefinitionWithAndWithoutGaps) {
  const Partition partition = thirds(31);
  for (const double missing : {0.0, 0.4}) {
    const Ensemble ensemble = test::sample_ensemble({.objects = 31, .missing = missing, .signal = 0.5});
    const Matrix<double> shares = test::naive_coassociation(ensemble);
    const std::vector<double> found = confidence(ensemble, partition);
    for (Index i = 0; i < 31; ++i) {
      double means[3] = {};
      for (Index j = 0; j < 31; ++j) {
        const Index others = partition.cluster_sizes()[partition[j]] - (partition[i] == partition[j] ? 1 : 0);
        if (j != i) means[partition[j]] += shares(i, j) / static_cast<double>(others);
      }
      EXPECT_NEAR(found[i], means[partition[i]] / (means[0] + means[1] + means[2]), 1e-12);
    }
  }
}

TEST(Confidence, IsOneHoweverMembersSplitCleanClustersAndZeroForALoner) {
  const Ensemble ensemble({Partition({0, 0, 1, 2, 2, 3}), Partition({0, 1, 1, 2, 2, 3})});
  EXPECT_THAT(confidence(ensemble, Partition({0, 0, 0, 1, 1, 2})), testing::ElementsAre(1, 1, 1, 1, 1, 0));
}

TEST(Confidence, StaysLinearAndCloseWithGapsOnManyObjects) {
  const Index n = kMaxExactWithMissingLabels + 1;
  const Ensemble ensemble = test::sample_ensemble({.objects = n, .members = 4, .missing = 0.3, .signal = 1});
  const std::vector<double> found = confidence(ensemble, thirds(n));
  EXPECT_EQ(std::count(found.begin(), found.end(), 1.0), n);
}

TEST(Confidence, TheRestJoinTheClusterTheyAreMostOftenWith) {
  const Ensemble ensemble({Partition({0, 0, 1, 1, 1}), Partition({0, 0, 1, 1, 0}), Partition({0, 0, 1, 1, 1})});
  EXPECT_EQ(label_the_rest(ensemble, Partition({0, -1, 1, -1, -1})), Partition({0, 0, 1, 1, 1}));
}

}  // namespace
}  // namespace coterie
