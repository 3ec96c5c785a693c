#include "coterie/explain/descriptions.h"

#include <gmock/gmock.h>

#include <cmath>

#include "coterie/base/random.h"
#include "coterie/explain/traits.h"

namespace coterie {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Column numbers_called(const std::string& name, std::vector<double> values) {
  return {.name = name, .values = std::move(values)};
}

std::vector<std::string> sentences(const std::vector<Column>& columns, const std::vector<Label>& labels,
                                   const std::vector<double>& weights = {}) {
  return describe_clusters(columns, Partition(labels), std::vector(labels.size(), 1.0), weights).sentences;
}

const std::vector<Label> kHalves{0, 0, 0, 1, 1, 1};

TEST(Descriptions, GiveMediansInTheInputsUnits) {
  EXPECT_THAT(sentences({numbers_called("spend", {10, 20, 30, 40'000, 50'000, 60'000})}, kHalves),
              ElementsAre("Low spend (median 20 vs 20,015 overall).", "High spend (median 50,000 vs 20,015 overall)."));
}

TEST(Descriptions, CompareAClusterWithTheRestUnlessThoseAreFew) {
  std::vector<double> spend(30, 20);
  std::vector<Label> labels(30, 0);
  for (int i = 0; i < 5; ++i) {
    spend[i] = 500 + i;
    labels[i] = 1;
  }
  EXPECT_THAT(sentences({numbers_called("spend", spend)}, labels),
              ElementsAre("Low spend (median 20 vs 502 in the rest).", "High spend (median 502 vs 20 in the rest)."));
  spend[0] = NAN;
  EXPECT_THAT(sentences({numbers_called("spend", spend)}, labels)[0], HasSubstr("overall"));
}

TEST(Descriptions, ShowADifferenceBesideALargeOffset) {
  EXPECT_THAT(sentences({numbers_called("t", {1000.01, 1000.02, 1000.03, 1000.07, 1000.08, 1000.09})}, kHalves)[0],
              HasSubstr("median 1000.02 vs 1000.05"));
}

TEST(Descriptions, GiveSharesOfRatingsCategoriesSetsAndBands) {
  EXPECT_EQ(sentences({numbers_called("q1", {1, 2, 1, 4, 5, 3})}, kHalves)[1], "q1 is 3 to 5 (100% vs 50% overall).");
  const std::vector<std::string> regions{"far north", "far north", "far north", "far north", "east", "west"};
  EXPECT_EQ(sentences({Column::categorical("region", regions)}, kHalves)[0],
            "region is 'far north' (100% vs 67% overall).");
  const std::vector<Share> both{{0, 1}, {1, 1}};
  const std::vector<Share> one{{0, 1}};
  const Column brands{
      .name = "brands", .type = ColumnType::set, .sets = {both, both, both, one, one, one}, .levels = {"A", "B"}};
  EXPECT_THAT(sentences({brands}, kHalves),
              ElementsAre("brands includes B (100% vs 50% overall).", "brands lacks B (100% vs 50% overall)."));
  const Column age{.name = "age",
                   .type = ColumnType::interval,
                   .values = std::vector<double>{18, 18, 18, 65, 65, 65},
                   .upper = std::vector<double>{64, 64, 64, 99, 99, 99},
                   .bands = {{18, 64, "18-64"}, {65, 99, "65+"}}};
  EXPECT_EQ(sentences({age}, kHalves)[1], "age is 65+ (100% vs 50% overall).");
}

TEST(Descriptions, NameAMiddleClusterAndAdmitToNone) {
  const std::vector<Label> thirds{0, 0, 0, 1, 1, 1, 2, 2, 2};
  EXPECT_EQ(sentences({numbers_called("x", {1, 2, 3, 11, 12, 13, 21, 22, 23})}, thirds)[1],
            "Medium x (quartiles 11.5 to 12.5).");
  EXPECT_EQ(sentences({numbers_called("x", {1, 2, 3, 12, 12, 12, 21, 22, 23})}, thirds)[1], "Medium x (mostly 12).");
  EXPECT_EQ(sentences({numbers_called("x", {1.5, 2, 3, 1.5, 2, 3})}, kHalves)[0], "No single feature sets it apart.");
  EXPECT_EQ(sentences({}, kHalves)[0], "");
}

TEST(Descriptions, PassOverAColumnThatMostOfAClusterLacks) {
  EXPECT_EQ(sentences({numbers_called("x", {NAN, NAN, 90.5, 1, 2, 3})}, kHalves)[0],
            "No single feature sets it apart.");
}

TEST(Descriptions, ExamplesAreConfidentAndNearTheMedian) {
  const std::vector<Column> columns{numbers_called("x", {1, 2, 3, 4, 5.5, 6, 9, 100, 101})};
  const std::vector<double> confidence{1, 1, 1, 0.5, 1, 1, 1, 1, 1};
  const Descriptions found = describe_clusters(columns, Partition({0, 0, 0, 0, 0, 0, 0, 1, 1}), confidence, {});
  EXPECT_THAT(found.examples, ElementsAre(ElementsAre(2, 4, 1), ElementsAre(7, 8)));
}

TEST(Traits, TheStrengthOfANumberIsCliffsDelta) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Random random(seed);
    std::vector<double> x;
    std::vector<Label> labels;
    for (int i = 0; i < 60; ++i) {
      labels.push_back(i < 40 ? 0 : 1);
      x.push_back(std::round(4 * random.normal()) / 2 + (3 * labels.back()));
    }
    double delta = 0;
    for (int i = 40; i < 60; ++i) {
      for (int j = 0; j < 40; ++j) delta += x[i] == x[j] ? 0 : std::copysign(1.0 / 800, x[i] - x[j]);
    }
    const Trait trait = find_traits(std::vector{numbers_called("x", x)}, Partition(labels), {})[1].at(0);
    EXPECT_EQ(trait.kind, Trait::Kind::high);
    EXPECT_NEAR(trait.strength, delta, 1e-12);
  }
}

}  // namespace
}  // namespace coterie
