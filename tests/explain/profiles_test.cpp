#include "coterie/explain/profiles.h"

#include <gmock/gmock.h>

#include <cmath>

#include "coterie/base/random.h"

namespace coterie {
namespace {

using testing::DoubleEq;
using testing::ElementsAre;
using Values = std::vector<double>;

constexpr double kMissing = DescriptiveStatistics::kNone;

Profile profile_of(const Column& column, std::vector<Label> labels) {
  return profiles({&column, 1}, Partition(std::move(labels))).front();
}

/// 1 - within / total, with each sum of squares taken over the pairs.
double naive_separation(const Matrix<double>& points, const std::vector<Label>& labels) {
  double within = 0;
  double total = 0;
  for (Index i = 0; i < points.rows(); ++i) {
    for (Index j = 0; j < i; ++j) {
      double square = 0;
      for (Index f = 0; f < points.columns(); ++f) square += std::pow(points(i, f) - points(j, f), 2);
      total += square / static_cast<double>(points.rows());
      if (labels[i] == labels[j]) within += square / static_cast<double>(std::ranges::count(labels, labels[i]));
    }
  }
  return 1 - (within / total);
}

TEST(Profiles, DescribeNumbersWithoutGapsOrUnlabelledRows) {
  const Column column{.values = Values{1, 2, 4, 9, kMissing, 20, 1000}};
  const Profile profile = profile_of(column, {0, 0, 0, 0, 0, 1, kNoLabel});
  const DescriptiveStatistics& first = profile.clusters[0];
  EXPECT_THAT((std::vector{first.count, first.missing, profile.all.count}), ElementsAre(4, 1, 5));
  EXPECT_THAT(
      (Values{first.minimum, first.lower_quartile, first.median, first.upper_quartile, first.maximum, first.mean}),
      ElementsAre(1, 1.75, 3, 5.25, 9, 4));
  EXPECT_DOUBLE_EQ(first.deviation, std::sqrt(38.0 / 3));
  EXPECT_TRUE(std::isnan(profile.clusters[1].deviation));
  EXPECT_EQ(profile.all.maximum, 20);
}

TEST(Profiles, DescribeEverySymbolicType) {
  const Column interval{.type = ColumnType::interval, .values = Values{0, 2, 9}, .upper = Values{4, 10, kMissing}};
  const Profile spans = profile_of(interval, {0, 0, 1});
  EXPECT_THAT((Values{spans.clusters[0].lower, spans.clusters[0].upper, spans.clusters[0].median}),
              ElementsAre(1, 7, 4));
  EXPECT_TRUE(std::isnan(spans.clusters[1].lower));

  const Column set{.type = ColumnType::set, .sets = {{{0, 1}, {1, 1}}, {{0, 1}}, {}}, .levels = {"a", "b"}};
  EXPECT_THAT(profile_of(set, {0, 0, 0}).all.shares, ElementsAre(1, 0.5));

  const Column weighted{
      .type = ColumnType::weighted_set, .sets = {{{0, 0.5}, {1, 0.5}}, {{0, 1}}}, .levels = {"a", "b"}};
  EXPECT_THAT(profile_of(weighted, {0, 0}).all.shares, ElementsAre(0.75, 0.25));

  const Column histogram{.type = ColumnType::histogram, .histograms = {{{0, 2, 0.75}, {2, 8, 0.25}}, {{4, 6, 1}}}};
  const DescriptiveStatistics all = profile_of(histogram, {0, 0}).all;
  EXPECT_THAT((Values{all.minimum, all.mean, all.lower, all.upper}), ElementsAre(2, DoubleEq(3.5), 2, 7));
}

TEST(Separation, MatchesTheDefinitionDespiteALargeOffset) {
  for (int seed = 0; seed < 10; ++seed) {
    Random random(seed);
    const Index n = 30;
    std::vector<Label> labels(n);
    Values lower(n);
    Values upper(n);
    Values levels(n);
    Matrix<double> bounds(n, 2);
    Matrix<double> indicators(n, 4);
    for (Index i = 0; i < n; ++i) {
      labels[i] = static_cast<Label>(random.below(3));
      bounds(i, 0) = lower[i] = 1e9 + labels[i] + random.normal();
      bounds(i, 1) = upper[i] = lower[i] + random.uniform(0, 3);
      levels[i] = static_cast<double>(labels[i] + random.below(2));
      indicators(i, static_cast<Index>(levels[i])) = 1;
    }
    EXPECT_NEAR(separation({.values = lower}, labels, 3), naive_separation({n, 1, lower}, labels), 1e-12);
    EXPECT_NEAR(separation({.type = ColumnType::interval, .values = lower, .upper = upper}, labels, 3),
                naive_separation(bounds, labels), 1e-12);
    Column column{.type = ColumnType::categorical, .values = levels, .levels = {"a", "b", "c", "d"}};
    EXPECT_NEAR(separation(column, labels, 3), naive_separation(indicators, labels), 1e-12);
    column.type = ColumnType::ordinal;
    EXPECT_NEAR(separation(column, labels, 3), naive_separation({n, 1, levels}, labels), 1e-12);
  }
}

TEST(Profiles, ComeByFallingSeparation) {
  const std::vector<Column> columns{{.name = "constant", .values = Values{0.1, 0.1, 0.1, 0.1}},
                                    {.name = "some", .values = Values{0, 2, 1, 3}},
                                    {.name = "all", .values = Values{5, 5, 7, 7}},
                                    {.name = "empty", .values = Values{kMissing, kMissing, kMissing, kMissing}}};
  std::vector<std::pair<std::string, double>> ranked;
  for (const Profile& profile : profiles(columns, Partition({0, 0, 1, 1}))) {
    ranked.emplace_back(profile.column->name, profile.separation);
  }
  using testing::Pair;
  EXPECT_THAT(ranked, ElementsAre(Pair("all", 1), Pair("some", DoubleEq(0.2)), Pair("constant", 0), Pair("empty", 0)));
}

}  // namespace
}  // namespace coterie
