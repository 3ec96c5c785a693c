#include "coterie/consensus/graphs.h"

#include "consensus/run.h"
#include "coterie/base/parallel.h"

namespace coterie {
namespace {

Matrix<double> dense(const Hypergraph& graph) {
  Matrix<double> weights(graph.size(), graph.size());
  for (Index v = 0; v < graph.size(); ++v) graph.for_each_edge(v, [&](Index u, double w) { weights(v, u) += w; });
  return weights;
}

TEST(EnsembleGraphs, MatchTheirDefinitions) {
  const Ensemble ensemble = test::sample_ensemble({.missing = 0.3});
  Matrix<double> shares = test::naive_coassociation(ensemble);
  for (Index i = 0; i < shares.rows(); ++i) shares(i, i) = 0;
  EXPECT_EQ(dense(coassociation_graph(ensemble)), shares);

  const Matrix<double> h = test::dense_membership(ensemble);
  Matrix<double> jaccard(h.columns(), h.columns());
  for (Index a = 0; a < h.columns(); ++a) {
    for (Index b = 0; b < h.columns(); ++b) {
      double both = 0;
      double either = 0;
      for (Index i = 0; i < h.rows(); ++i) {
        both += h(i, a) * h(i, b);
        either += std::max(h(i, a), h(i, b));
      }
      jaccard(a, b) = a == b ? 0 : both / either;
    }
  }
  EXPECT_EQ(dense(jaccard_graph(ensemble)), jaccard);
}

TEST(BalancedFunctions, WarnOnlyWhenBalanceDistortsTheAnswer) {
  const Ensemble lopsided(std::vector(5, test::in_runs({90, 10})));
  const Ensemble even = test::sample_ensemble({.objects = 90, .signal = 0.99});
  for (const std::string name : {"cspa", "hgpa"}) {
    const test::Outcome forced = test::run_consensus(name, lopsided, 2);
    EXPECT_LE(forced.partition.cluster_sizes()[0], 52);
    EXPECT_THAT(forced.remarks.warnings, test::mentions("2 clusters of 10 to 90 objects"));
    EXPECT_THAT(test::run_consensus(name, even, 3).remarks.warnings, testing::IsEmpty());
  }
  const test::Outcome free = test::run_consensus("mcla", lopsided, 2);
  EXPECT_EQ(free.partition, test::in_runs({90, 10}));
  EXPECT_THAT(free.remarks.warnings, testing::IsEmpty());
}

TEST(BalancedFunctions, HgpaSaysWhenNoClusterStaysWhole) {
  const Ensemble noisy = test::sample_ensemble({.objects = 200, .most_k = 3});
  EXPECT_THAT(test::run_consensus("hgpa", noisy, 3).remarks.warnings, test::mentions("little to go by"));
}

}  // namespace
}  // namespace coterie
