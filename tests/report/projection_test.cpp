#include "coterie/report/projection.h"

#include <algorithm>
#include <cmath>

#include "coterie/base/random.h"
#include "support/samples.h"

namespace coterie {
namespace {

constexpr Index kRows = 120;

Result one_cluster() { return {.recipe = {.scale = "none"}, .partition = Partition(std::vector<Label>(kRows))}; }

/// Points on a plane through many dimensions, which a map can show without loss.
Matrix<double> flat_points(Index dimensions) {
  Random random(1);
  Matrix<double> directions(2, dimensions);
  for (double& entry : directions.values()) entry = random.normal();
  Matrix<double> points(kRows, dimensions);
  for (Index i = 0; i < kRows; ++i) {
    const double a = 3 * random.normal();
    const double b = random.normal();
    for (Index f = 0; f < dimensions; ++f) points(i, f) = 50 + (a * directions(0, f)) + (b * directions(1, f));
  }
  return points;
}

Matrix<double> distances_among(const Matrix<double>& points) {
  Matrix<double> square(kRows, kRows);
  for (Index i = 0; i < kRows; ++i) {
    for (Index j = 0; j < kRows; ++j) {
      for (Index f = 0; f < points.columns(); ++f) square(i, j) = std::hypot(square(i, j), points(i, f) - points(j, f));
    }
  }
  return square;
}

TEST(Projection, KeepsTheDistancesOfFlatData) {
  for (const Index dimensions : {2, 3, 150}) {
    const Matrix<double> points = flat_points(dimensions);
    const auto expected = std::make_shared<const Matrix<double>>(distances_among(points));
    for (const Table& table : {Table::numeric(points), Table{.dissimilarities = {{"d", expected}}}}) {
      const Matrix<double> shown = distances_among(project(one_cluster(), table).centres);
      double error = 0;
      for (Index i = 0; i < kRows * kRows; ++i) {
        error = std::max(error, std::abs(shown.values()[i] - expected->values()[i]));
      }
      EXPECT_LT(error, 0.005 * std::ranges::max(expected->values())) << dimensions;
    }
  }
}

TEST(Projection, TakesTheNeighbourGraphWhereTwoComponentsBlurTheClusters) {
  constexpr Index kObjects = 400;
  for (const int k : {3, 25}) {
    Random random(k);
    Matrix<double> points(kObjects, 30);
    std::vector<Label> labels(kObjects);
    for (double& x : points.values()) x = random.normal();
    for (Index i = 0; i < kObjects; ++i) points(i, labels[i] = static_cast<Label>(i % k)) += 10;
    const Result result{.recipe = {.scale = "none"}, .partition = Partition(labels)};
    const Projection map = project(result, Table::numeric(points));
    EXPECT_EQ(map.is_graph, k == 25);
    Index beside_own = 0;
    for (Index i = 0; i < kObjects; ++i) {
      const Index nearest = std::ranges::min(iota(kObjects), {}, [&](Index j) {
        return j == i ? 1e9 : std::hypot(map.centres(i, 0) - map.centres(j, 0), map.centres(i, 1) - map.centres(j, 1));
      });
      beside_own += labels[map.objects[i]] == labels[map.objects[nearest]] ? 1 : 0;
    }
    EXPECT_GT(beside_own, 0.95 * kObjects) << k;
  }
}

TEST(Projection, ARectangleBoundsTheShadowOfItsBox) {
  // Three equal intervals of width 2 along the diagonal, whose half is √3 long.
  std::vector<double> lower(kRows);
  std::vector<double> upper(kRows);
  for (Index i = 0; i < kRows; ++i) upper[i] = (lower[i] = static_cast<double>(i)) + 2;
  const Column column{.type = ColumnType::interval, .values = lower, .upper = upper};
  const Projection map = project(one_cluster(), {.columns = {column, column, column}});
  EXPECT_NEAR(map.reaches(5, 0), std::sqrt(3), 1e-4);
  EXPECT_NEAR(map.centres(6, 0) - map.centres(5, 0), std::sqrt(3), 1e-4);
}

}  // namespace
}  // namespace coterie
