#include "coterie/cluster/multi_matrix.h"

#include <algorithm>
#include <numeric>

#include "support/machine.h"
#include "support/squares.h"

namespace coterie {
namespace {

using Squares = std::vector<DistanceMatrix>;
constexpr std::array kWeightings{Weighting::none, Weighting::global, Weighting::local};

Squares three_squares(std::uint64_t seed) {
  return {DistanceMatrix(test::random_square(37, seed)), DistanceMatrix(test::random_square(37, seed + 100, 1000)),
          DistanceMatrix(test::random_square(37, seed + 200))};
}

double to_prototype(const DistanceMatrix& square, const MultiMatrixResult& fit, Index object, Label cluster) {
  double sum = 0;
  for (const Index e : fit.prototypes.row(cluster)) sum += square(object, e);
  return sum;
}

double cost_of(const Squares& squares, const MultiMatrixResult& fit, Index object, Label cluster) {
  double cost = 0;
  for (Index j = 0; j < 3; ++j) cost += fit.weights(cluster, j) * to_prototype(squares[j], fit, object, cluster);
  return cost;
}

/// One round, as the paper states it.
MultiMatrixResult textbook_round(const Squares& squares, MultiMatrixResult fit, Weighting weighting) {
  const Index n = squares[0].size();
  Matrix<double> totals(3, 3);
  for (Label c = 0; c < 3; ++c) {
    std::vector<double> costs(n);
    for (Index i = 0; i < n; ++i) {
      for (Index at = 0; at < 3 * n && fit.labels[i] == c; ++at) {
        costs[at / 3] += fit.weights(c, at % 3) * squares[at % 3](i, at / 3);
      }
    }
    std::vector<Index> order = iota(n);
    std::ranges::stable_sort(order, {}, [&](Index h) { return costs[h]; });
    std::copy_n(order.begin(), fit.prototypes.columns(), fit.prototypes.row(c).begin());
    for (Index i = 0; i < n; ++i) {
      for (Index j = 0; j < 3 && fit.labels[i] == c; ++j) {
        totals(weighting == Weighting::local ? c : 0, j) += to_prototype(squares[j], fit, i, c);
      }
    }
  }
  for (Label c = 0; c < 3 && weighting != Weighting::none; ++c) {
    const auto t = totals.row(weighting == Weighting::local ? c : 0);
    for (Index j = 0; j < 3; ++j) fit.weights(c, j) = std::cbrt(t[0] * t[1] * t[2]) / t[j];
  }
  fit.loss = 0;
  for (Index i = 0; i < n; ++i) {
    for (Label c = 0; c < 3; ++c) {
      if (cost_of(squares, fit, i, c) < cost_of(squares, fit, i, fit.labels[i])) fit.labels[i] = c;
    }
    fit.loss += cost_of(squares, fit, i, fit.labels[i]);
  }
  return fit;
}

TEST(MultiMatrix, EachRoundIsThePapersAndNeverRaisesTheLoss) {
  test::on_every_instruction_set([] {
    for (const Weighting weighting : kWeightings) {
      for (const int size : {1, 2}) {
        const Squares squares = three_squares(size);
        MultiMatrixResult before = cluster_on_matrices(squares, 3, {weighting, size, 0}, Random(1));
        for (int rounds = 1; rounds < 5; ++rounds) {
          const MultiMatrixResult fit = cluster_on_matrices(squares, 3, {weighting, size, rounds}, Random(1));
          const MultiMatrixResult wanted = textbook_round(squares, before, weighting);
          EXPECT_EQ(fit.labels, wanted.labels);
          EXPECT_EQ(fit.prototypes, wanted.prototypes);
          EXPECT_TRUE(test::are_close(fit.weights, wanted.weights));
          EXPECT_NEAR(fit.loss / wanted.loss, 1, 1e-12);
          EXPECT_LE(fit.loss, before.loss);
          if (fit.labels == before.labels) break;
          before = fit;
        }
      }
    }
  });
}

TEST(MultiMatrix, WeightsHaveAProductOfOneEvenWithSingletons) {
  for (int seed = 0; seed < 10; ++seed) {
    const MultiMatrixResult fit = cluster_on_matrices(three_squares(seed), 18, {}, Random(seed));
    for (Label c = 0; c < 18; ++c) EXPECT_NEAR(fit.weights(c, 0) * fit.weights(c, 1) * fit.weights(c, 2), 1, 1e-12);
  }
}

TEST(MultiMatrix, TheVariantsCoincideOnOneMatrix) {
  const Squares squares{DistanceMatrix(test::random_square(50, 3))};
  const MultiMatrixResult plain = cluster_on_matrices(squares, 4, {Weighting::none}, Random(0));
  for (const Weighting weighting : kWeightings) {
    const MultiMatrixResult fit = cluster_on_matrices(squares, 4, {weighting}, Random(0));
    EXPECT_EQ(fit.labels, plain.labels);
    EXPECT_EQ(fit.loss, plain.loss);
  }
}

TEST(MultiMatrix, ALineActsAsItsMatrix) {
  Random random(4);
  Squares lines;
  Squares squares;
  for (const double scale : {0.3, 7.0}) {
    std::vector<double> positions(37);
    for (double& position : positions) position = random.normal();
    lines.emplace_back(positions, scale);
    squares.emplace_back(
        test::tabulate(37, 37, [&](Index i, Index h) { return std::abs(positions[i] - positions[h]) * scale; }));
  }
  test::on_every_instruction_set([&] {
    const MultiMatrixResult fit = cluster_on_matrices(lines, 3, {}, Random(0));
    const MultiMatrixResult wanted = cluster_on_matrices(squares, 3, {}, Random(0));
    EXPECT_EQ(fit.labels, wanted.labels);
    EXPECT_EQ(fit.weights, wanted.weights);
    EXPECT_EQ(fit.loss, wanted.loss);
  });
}

}  // namespace
}  // namespace coterie
