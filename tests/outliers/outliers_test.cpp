#include "coterie/outliers/outliers.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "coterie/data/generators.h"
#include "coterie/distance/distances.h"
#include "coterie/outliers/nearest_observed.h"
#include "support/samples.h"

namespace coterie {
namespace {

/// Gaussian groups of unequal spread, followed by `scattered` uniform points.
Matrix<double> groups_and_scatter(int seed, Index rows, Index features, Index groups, Index scattered = 0) {
  Random random(seed);
  Matrix<double> values(rows + scattered, features);
  for (Index group = 0; group < groups; ++group) {
    const double spread = random.uniform(0.4, 1.2);
    for (Index f = 0; f < features; ++f) {
      const double centre = random.uniform(-10, 10);
      for (Index i = group; i < rows; i += groups) values(i, f) = centre + (spread * random.normal());
    }
  }
  for (double& x : values.values().subspan(rows * features)) x = random.uniform(-15, 15);
  return values;
}

std::vector<double> scores_of(const Table& table) {
  return OutlierDetector::fit({table, Encoding::fit(table, Scale::standard)}, Random(0)).scores(table);
}

double flagged_share(std::span<const double> scores) {
  return static_cast<double>(std::ranges::count_if(scores, is_outlier)) / static_cast<double>(scores.size());
}

TEST(Outliers, SetsAsideAtMostOneInFiftyOfCleanGaussianGroups) {
  for (const Index features : {1, 2, 3, 10, 50}) {
    for (const Index rows : {60, 300}) {
      double mean = 0;
      for (int seed = 0; seed < 12; ++seed) {
        mean += flagged_share(scores_of(Table::numeric(groups_and_scatter(seed, rows, features, 1 + (seed % 4))))) / 12;
      }
      EXPECT_LE(mean, 0.02) << rows << " by " << features;
    }
  }
}

TEST(Outliers, SparesAWideGroupBesideANarrowOneOnALine) {
  for (int seed = 0; seed < 100; ++seed) {
    Random random(seed);
    Matrix<double> values(200, 1);
    for (Index i = 0; i < 200; ++i) values(i, 0) = i % 2 == 0 ? 0.3 * random.normal() : 6 + (2.2 * random.normal());
    EXPECT_LT(flagged_share(scores_of(Table::numeric(values))), 0.12) << seed;
  }
}

TEST(Outliers, FindsScatteredPointsWhetherFewOrMany) {
  for (const Index features : {2, 5, 30}) {
    for (const Index scattered : {4, 40, 150}) {
      double found = 0;
      double lost = 0;
      for (int seed = 0; seed < 6; ++seed) {
        const std::vector<double> scores =
            scores_of(Table::numeric(groups_and_scatter(seed, 400, features, 3, scattered)));
        lost += flagged_share(std::span(scores).first(400)) / 6;
        found += flagged_share(std::span(scores).subspan(400)) / 6;
      }
      EXPECT_GT(found, 0.7) << scattered << " in " << features;
      EXPECT_LT(lost, 0.02) << scattered << " in " << features;
    }
  }
}

TEST(Outliers, SparesShapesEvenCloudsAndEqualRows) {
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    EXPECT_LT(flagged_share(scores_of(generate("rings", {.rows = 400, .seed = seed}))), 0.02);
    EXPECT_LT(flagged_share(scores_of(Table::numeric(groups_and_scatter(static_cast<int>(seed), 0, 2, 0, 400)))), 0.02);
    Matrix<double> idle = groups_and_scatter(static_cast<int>(seed), 400, 3, 2);
    std::ranges::fill(idle.values().first(900), 0);
    EXPECT_LT(flagged_share(scores_of(Table::numeric(idle))), 0.02);
  }
  EXPECT_THAT(scores_of(Table::numeric({5, 2, 1.0})), testing::Each(0));
  EXPECT_EQ(flagged_share(scores_of(Table::numeric({2, 1, {0.0, 1.0}}))), 0);
}

TEST(Outliers, AMissingValueMakesNoOutlierAndHidesNone) {
  for (int seed = 0; seed < 5; ++seed) {
    Matrix<double> values = groups_and_scatter(seed, 300, 4, 3);
    for (Index i = 0; i < 300; i += 4) values(i, (i / 4) % 4) = NAN;
    values(0, 1) = 100;
    const std::vector<double> scores = scores_of(Table::numeric(values));
    EXPECT_TRUE(is_outlier(scores[0]));
    EXPECT_LT(flagged_share(scores), 0.02);
  }
}

TEST(Outliers, DissimilaritiesGiveTheScoresOfTheirPoints) {
  Matrix<double> values = groups_and_scatter(1, 100, 5, 2, 2);
  std::ranges::copy(values.row(0), values.row(1).begin());
  const Table table = Table::numeric(values);
  const std::vector<double> expected =
      OutlierDetector::fit({table, Encoding::fit(table, Scale::none)}, Random(0)).scores(table);
  EXPECT_THAT(outlier_scores(euclidean_distances(values)), testing::Pointwise(testing::DoubleNear(1e-3), expected));
  EXPECT_TRUE(is_outlier(expected.back()));
}

TEST(NearestByObservedFeatures, MatchesTheDefinition) {
  for (const Index count : {3, 64, 70}) {
    const Matrix<float> points = test::small_integers(count, 5, 1);
    Matrix<float> rows = test::small_integers(20, 5, 2);
    for (Index i = 0; i < 20; ++i) rows(i, i % 5) = NAN;
    const Neighbours found = nearest_by_observed_features(Tiles(rows), Tiles(points), 2);
    for (Index i = 0; i < 20; ++i) {
      std::vector<std::pair<float, Label>> all;
      for (Label p = 0; p < count; ++p) {
        float square = 0;
        for (Index f = 0; f < 5; ++f)
          square += f == i % 5 ? 0 : (rows(i, f) - points(p, f)) * (rows(i, f) - points(p, f));
        all.emplace_back(square, p);
      }
      std::ranges::sort(all);
      for (const Index r : {0, 1}) EXPECT_EQ(std::pair(found.squared_distances(i, r), found.points(i, r)), all[r]);
    }
  }
}

}  // namespace
}  // namespace coterie
