#include "coterie/diagnostics/associations.h"

#include <gmock/gmock.h>

#include <cmath>
#include <functional>

#include "coterie/base/random.h"

namespace coterie {
namespace {

Column annotation_of(Index rows, const std::function<double(Index)>& value, std::string name = "a") {
  std::vector<double> values(rows);
  for (Index i = 0; i < rows; ++i) values[i] = value(i);
  return {.name = std::move(name), .values = std::move(values)};
}

Partition clusters_by(Index rows, const std::function<Index(Index)>& label) {
  std::vector<Label> labels(rows);
  for (Index i = 0; i < rows; ++i) labels[i] = static_cast<Label>(label(i));
  return Partition(std::move(labels));
}

Association only_test(const Column& column, const Partition& partition) {
  return associations({&column, 1}, partition).at(0);
}

TEST(Associations, AFewWholeNumbersAreCategories) {
  // Batches 1 and 5, 2 and 4, and 3 make the clusters, so every cluster's mean batch is 3.
  const Column batch = annotation_of(60, [](Index i) { return 1 + (i % 5); });
  const Association test = only_test(batch, clusters_by(60, [](Index i) { return std::abs((i % 5) - 2); }));
  EXPECT_EQ(test.test, "chi-squared");
  EXPECT_NEAR(test.statistic, 120, 1e-9);
  EXPECT_EQ(test.degrees_of_freedom, 8);
  EXPECT_NEAR(test.effect, 1, 1e-9);
  EXPECT_LT(test.p_value, 1e-20);
}

TEST(Associations, KruskalWallisMatchesAnExampleWorkedByHand) {
  // The mid-ranks are 1, 2.5, 2.5 and 4, 5, 6: H = 5 * 13.5 / 17. The last two objects lack a value and a cluster.
  const Column dose{.values = std::vector{0.5, 1.5, 1.5, 2.5, 3.5, 4.5, std::nan(""), 0.1}};
  const Association test = only_test(dose, Partition({0, 0, 0, 1, 1, 1, 0, kNoLabel}));
  EXPECT_EQ(test.test, "kruskal-wallis");
  EXPECT_EQ(test.objects, 6);
  EXPECT_NEAR(test.statistic, 5 * 13.5 / 17, 1e-12);
  EXPECT_NEAR(test.effect, std::sqrt(13.5 / 17), 1e-12);
}

TEST(Associations, UnrelatedAnnotationsAreSignificantOneTimeInTwenty) {
  constexpr int kSeeds = 400;
  const Partition even = clusters_by(90, [](Index i) { return i % 3; });
  const Partition with_singleton = clusters_by(90, [](Index i) { return i == 0 ? 2 : i % 2; });
  int numbers = 0;
  int categories = 0;
  int rare = 0;
  for (int seed = 0; seed < kSeeds; ++seed) {
    Random random(seed);
    numbers += only_test(annotation_of(90, [&](Index) { return random.normal(); }), even).p_value < 0.05 ? 1 : 0;
    categories += only_test(annotation_of(90, [&](Index) { return random.below(4); }), even).p_value < 0.05 ? 1 : 0;
    const Column seldom = annotation_of(90, [&](Index i) { return i == 1 || random.chance(0.03) ? 1 : 0; });
    rare += only_test(seldom, with_singleton).p_value < 0.001 ? 1 : 0;
  }
  for (const int count : {numbers, categories}) EXPECT_NEAR(count, 0.05 * kSeeds, 0.03 * kSeeds);
  EXPECT_LE(rare, 2);  // The usual p-value would be that small whenever the singleton has the rare value.
}

TEST(Associations, AnIdentifierIsNoEvidence) {
  std::vector<std::string> names;
  for (const Index i : iota(50)) names.push_back(std::to_string(i));
  const Association test = only_test(Column::categorical("id", names), clusters_by(50, [](Index i) { return i % 3; }));
  EXPECT_TRUE(test.is_permuted);
  EXPECT_EQ(test.p_value, 1);
}

TEST(Associations, LeavesOutWhatCannotBeTestedAndPutsTheStrongestFirst) {
  const std::vector<Column> columns{annotation_of(
                                        40, [](Index) { return 1; }, "constant"),
                                    annotation_of(
                                        40, [](Index) { return NAN; }, "empty"),
                                    annotation_of(
                                        40, [](Index i) { return i / 20; }, "unrelated"),
                                    annotation_of(40, [](Index i) { return i % 2; }, "equal")};
  const std::vector<Association> tests = associations(columns, clusters_by(40, [](Index i) { return i % 2; }));
  ASSERT_EQ(tests.size(), 2);
  EXPECT_EQ(tests[0].name, "equal");
  EXPECT_DOUBLE_EQ(tests[0].p_adjusted, 2 * tests[0].p_value);
  EXPECT_TRUE(associations(columns, clusters_by(40, [](Index) { return 0; })).empty());
}

TEST(Associations, AdjustsAsBenjaminiAndHochberg) {
  EXPECT_THAT(benjamini_hochberg(std::vector{0.04, 0.001, 0.9, 0.03}),
              testing::Pointwise(testing::DoubleNear(1e-12), {0.16 / 3, 0.004, 0.9, 0.16 / 3}));
}

}  // namespace
}  // namespace coterie
