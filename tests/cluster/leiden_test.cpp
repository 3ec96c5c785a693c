#include "coterie/cluster/leiden.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>
#include <set>

namespace coterie {
namespace {

SparseMatrix as_graph(const Matrix<double>& weights) {
  SparseMatrix graph;
  for (Index i = 0; i < weights.rows(); ++i) {
    for (Index j = 0; j < weights.columns(); ++j) {
      if (weights(i, j) > 0) graph.add(j, weights(i, j));
    }
    graph.end_row();
  }
  return graph;
}

/// Node i is in the group i / 20.
Matrix<double> planted_groups(Index groups, double within, double between, std::uint64_t seed) {
  Random random(seed);
  Matrix<double> weights(20 * groups, 20 * groups);
  for (Index i = 0; i < weights.rows(); ++i) {
    for (Index j = 0; j < i; ++j)
      weights(i, j) = weights(j, i) = random.chance(i / 20 == j / 20 ? within : between) ? 1 : 0;
  }
  return weights;
}

double naive_modularity(const Matrix<double>& weights, const std::vector<Label>& labels, double resolution) {
  const auto degree = [&](Index i) { return std::accumulate(weights.row(i).begin(), weights.row(i).end(), 0.0); };
  std::vector<double> degrees;
  for (Index i = 0; i < weights.rows(); ++i) degrees.push_back(degree(i));
  const double total = std::accumulate(degrees.begin(), degrees.end(), 0.0);
  double sum = 0;
  for (Index i = 0; i < weights.rows(); ++i) {
    for (Index j = 0; j < weights.rows(); ++j) {
      if (labels[i] == labels[j]) sum += weights(i, j) - (resolution * degrees[i] * degrees[j] / total);
    }
  }
  return sum / total;
}

TEST(Leiden, FindsPlantedGroups) {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    std::vector<Label> groups(120);
    for (Label i = 0; i < 120; ++i) groups[i] = i / 20;
    EXPECT_EQ(leiden(as_graph(planted_groups(6, 0.6, 0.02, seed)), 1, Random(seed)), Partition(groups)) << seed;
  }
}

TEST(Leiden, GivesMoreCommunitiesAtAHigherResolution) {
  const SparseMatrix graph = as_graph(planted_groups(4, 0.5, 0.05, 0));
  EXPECT_EQ(leiden(graph, 0.01, Random(0)).k(), 1);
  EXPECT_GT(leiden(graph, 8, Random(0)).k(), 8);
}

TEST(Leiden, ReachesTheModularityOfThePlantedGroupsWhereTheyAreFaint) {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const Matrix<double> weights = planted_groups(4, 0.25, 0.08, seed);
    std::vector<Label> groups(80);
    for (Label i = 0; i < 80; ++i) groups[i] = i / 20;
    EXPECT_GT(naive_modularity(weights, leiden(as_graph(weights), 1, Random(seed)).labels(), 1),
              naive_modularity(weights, groups, 1) - 0.02);
  }
}

TEST(SharedNeighbourGraph, MatchesItsDefinition) {
  Random random(3);
  Matrix<Label> nearest(30, 6);
  for (Index i = 0; i < 30; ++i) std::ranges::copy(random.sample(30, 6), nearest.row(i).begin());
  Matrix<double> expected(30, 30);
  for (Index i = 0; i < 30; ++i) {
    for (const Label j : nearest.row(i)) {
      std::set<Label> either(nearest.row(i).begin(), nearest.row(i).end());
      either.insert(nearest.row(j).begin(), nearest.row(j).end());
      const auto size = static_cast<double>(either.size());
      if (i != j) expected(j, i) = expected(i, j) += std::max(1.0, 12 - size) / size;
    }
  }
  const SparseMatrix graph = shared_neighbour_graph(nearest);
  Matrix<double> found(30, 30);
  for (Index i = 0; i < 30; ++i) {
    for (Index e = graph.starts[i]; e < graph.starts[i + 1]; ++e) found(i, graph.columns[e]) += graph.values[e];
  }
  EXPECT_THAT(found.values(), testing::Pointwise(testing::DoubleNear(1e-6), expected.values()));
}

}  // namespace
}  // namespace coterie
