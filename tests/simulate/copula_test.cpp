#include "coterie/simulate/copula.h"

#include <gtest/gtest.h>

#include <cmath>

#include "coterie/numeric/vectors.h"

namespace coterie {
namespace {

/// Features that all correlate by 0.64 before `shape` bends them.
Matrix<float> correlated(Index features, Index objects, double (*shape)(double)) {
  Random random(4);
  Matrix<float> table(features, objects);
  for (Index i = 0; i < objects; ++i) {
    const double shared = random.normal();
    for (Index j = 0; j < features; ++j) {
      table(j, i) = static_cast<float>(shape((0.8 * shared) + (0.6 * random.normal())));
    }
  }
  return table;
}

float covariance(Matrix<float> table, Index a, Index b) {
  for (Index j = 0; j < table.rows(); ++j) centre(table.row(j));
  return dot(table.row(a), table.row(b)) / static_cast<float>(table.columns() - 1);
}

float correlation(const Matrix<float>& table) {
  return covariance(table, 0, 1) / std::sqrt(covariance(table, 0, 0) * covariance(table, 1, 1));
}

TEST(Copula, KeepsCorrelationsOfSkewedAndOfBinaryFeatures) {
  for (const auto shape : {+[](double z) { return std::exp(z); }, +[](double z) { return z > 0.3 ? 1.0 : 0.0; }}) {
    const Copula copula(correlated(3, 2000, shape), Random(0));
    EXPECT_NEAR(correlation(copula.draw(Random(1))), correlation(copula.observed()), 0.05);
  }
}

TEST(Copula, KeepsTheGaps) {
  Matrix<float> table = correlated(2, 30, [](double z) { return z; });
  table(1, 7) = NAN;
  for (const Matrix<float>& drawn :
       {Copula(table, Random(0)).draw(Random(1)), GaussianReference(table).draw(Random(1))}) {
    for (Index at = 0; at < 60; ++at) EXPECT_EQ(std::isnan(drawn.values()[at]), at == 37);
  }
}

TEST(LeadingComponents, TheFirstIsTheSharedFactor) {
  const Matrix<float> components =
      leading_components(normal_scores(correlated(100, 60, [](double z) { return std::exp(z); })), 3, Random(0));
  EXPECT_NEAR(dot(components.row(0), components.row(0)), 64, 10);
  EXPECT_LT(dot(components.row(1), components.row(1)), 4);
  EXPECT_NEAR(dot(components.row(0), components.row(1)), 0, 1e-3);
}

TEST(GaussianReference, HasTheMeansAndCovarianceOfTallAndWideTables) {
  for (const Index features : {2, 30}) {
    const Matrix<float> table = correlated(features, 20, [](double z) { return 10 + z; });
    const GaussianReference reference(table);
    double covariances = 0;
    double firsts = 0;
    for (int seed = 0; seed < 300; ++seed) {
      const Matrix<float> drawn = reference.draw(Random(seed));
      covariances += covariance(drawn, 0, 1);
      firsts += drawn(0, 0);
    }
    EXPECT_NEAR(covariances / 300, covariance(table, 0, 1), 0.07);
    EXPECT_NEAR(firsts / 300, dot(table.row(0), std::vector<float>(20, 0.05F)), 0.2);
  }
}

}  // namespace
}  // namespace coterie
