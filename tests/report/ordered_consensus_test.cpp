#include "coterie/report/ordered_consensus.h"

#include <algorithm>

#include "coterie/base/random.h"
#include "coterie/pipeline/cluster.h"
#include "support/samples.h"

namespace coterie {
namespace {

/// The height at which two leaves join.
double joining_height(const Dendrogram& tree, Index a, Index b) {
  Index node = tree.objects();
  for (const auto& [left, right, height] : tree.merges) {
    if (a == left || a == right) a = node;
    if (b == left || b == right) b = node;
    if (a == b) return height;
    ++node;
  }
  return -1;
}

TEST(OrderedConsensus, ShowsTheCoassociationWithEachClusterInOneBlock) {
  for (const std::string function : {"average", "hbgf"}) {
    for (const Index most : {12, 100}) {
      const Ensemble members = test::sample_ensemble({.missing = 0.2, .signal = 0.5});
      const Result result = combine(members, {.k = 4, .consensus = function});
      const OrderedConsensus ordered = order_consensus(members, result.partition, result.tree.get(), most);
      const Index n = std::min(most, members.objects());
      ASSERT_EQ(std::ssize(ordered.objects), n);
      EXPECT_EQ(ordered.is_own_tree, function == "average");
      EXPECT_EQ(ordered.tree.leaf_order(), iota(n));
      EXPECT_EQ(ordered.tree.cut(4), Partition(ordered.labels));
      const Matrix<double> expected = test::naive_coassociation(members);
      for (Index i = 0; i < n; ++i) {
        const Index a = ordered.objects[i];
        EXPECT_EQ(ordered.labels[i], result.partition[a]);
        for (Index j = 0; j < i; ++j) {
          const Index b = ordered.objects[j];
          EXPECT_DOUBLE_EQ(ordered.shares(i, j), expected(a, b));
          if (!ordered.is_own_tree) continue;
          EXPECT_EQ(joining_height(ordered.tree, i, j), joining_height(*result.tree, a, b));
        }
      }
    }
  }
}

TEST(OrderedConsensus, DrawsItsOwnTreeWhereTheGivenOneCutsAcrossTheClusters) {
  const Ensemble members = test::sample_ensemble({.objects = 6, .signal = 1});
  const Partition across({0, 0, 0, 1, 1, kNoLabel});
  const OrderedConsensus ordered = order_consensus(members, across, combine(members, {.k = 2}).tree.get());
  EXPECT_FALSE(ordered.is_own_tree);
  EXPECT_THAT(ordered.labels, testing::ElementsAre(0, 0, 0, 1, 1));
}

TEST(SampleByCluster, KeepsSharesAndTinyClusters) {
  std::vector<Label> labels(10'000, 0);
  std::fill_n(labels.begin(), 2500, 1);
  labels[7000] = 2;
  labels[7001] = kNoLabel;
  std::vector<Index> counts(3);
  for (const Index i : sample_by_cluster(Partition(labels), 100)) ++counts.at(labels[i]);
  EXPECT_THAT(counts, testing::ElementsAre(72, 27, 1));

  for (Label i = 0; i < 10'000; ++i) labels[i] = i / 2;
  EXPECT_EQ(sample_by_cluster(Partition(labels), 100).size(), 100);
}

}  // namespace
}  // namespace coterie
