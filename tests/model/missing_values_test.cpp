#include "coterie/model/missing_values.h"

#include <algorithm>
#include <cmath>

#include "coterie/model/predict.h"
#include "coterie/pipeline/cluster.h"
#include "support/samples.h"

namespace coterie {
namespace {

/// Three towns: x tells the first from the others, y tells the last from the others, and the name tells all three.
Table three_towns(int seed, bool with_names) {
  Random random(seed);
  Matrix<double> places(150, 2);
  std::vector<std::string> names;
  for (Index i = 0; i < places.rows(); ++i) {
    places(i, 0) = (i % 3 == 0 ? 20 : 30) + (0.5 * random.normal());
    places(i, 1) = (i % 3 == 2 ? 30 : 20) + (0.5 * random.normal());
    names.emplace_back(1, static_cast<char>('a' + (i % 3)));
  }
  Table table = Table::numeric(std::move(places));
  if (with_names) table.columns.push_back(Column::categorical("town", names));
  return table;
}

Table with_blank_column(Table table, Index j) {
  table.columns[j].values = std::vector<double>(table.rows(), NAN);
  return table;
}

TEST(PredictWithMissingValues, ABlankColumnIsNamedAndLowersConfidenceButMakesNoRowNovel) {
  for (int seed = 0; seed < 5; ++seed) {
    const Table table = three_towns(seed, true);
    const Result result = cluster(table, {.k = 3, .seed = seed});
    const Prediction whole = predict(*result.model, table);
    EXPECT_FALSE(whole.remarks.has("blank_column"));
    for (const Index j : {0, 2}) {
      const Prediction blank = predict(*result.model, with_blank_column(table, j));
      EXPECT_THAT(blank.remarks.warnings, testing::Contains(testing::HasSubstr("value in '" + table.columns[j].name)));
      EXPECT_EQ(blank.labels, whole.labels);
      EXPECT_THAT(blank.confidence, testing::Each(testing::Lt(0.85)));
      for (Index i = 0; i < table.rows(); ++i) EXPECT_TRUE(!blank.novel[i] || whole.novel[i]) << i;
    }
  }
}

TEST(PredictWithMissingValues, ConfidenceFallsMostWhereTheMissingValueWouldDecide) {
  for (int seed = 0; seed < 5; ++seed) {
    const Table table = three_towns(seed, false);
    const Result result = cluster(
        table,
        {.preset = "hadjitodorov", .k = 3, .seed = seed, .heuristics = {{"random-k"}}, .random_k = KRange(3, 4)});
    const Prediction blank = predict(*result.model, with_blank_column(table, 0));
    std::vector<double> means(3);
    for (Index i = 0; i < table.rows(); ++i) means[i % 3] += blank.confidence[i] / 50;
    EXPECT_LT(std::max(means[0], means[1]), means[2]);
    EXPECT_EQ(blank.labels[2], result.partition[2]);
  }
}

TEST(PredictWithMissingValues, AnIncompleteRowIsStillNovelByItsOtherValues) {
  const Result result = cluster(three_towns(0, false), {.k = 3});
  EXPECT_THAT(predict(*result.model, Table::numeric({2, 2, {NAN, 20, NAN, 90}})).novel,
              testing::ElementsAre(false, true));
}

TEST(UntransformableRows, AreFlaggedAndLeaveTheOthersAsTheyWere) {
  const Table table = three_towns(0, false);
  for (const Recipe& recipe : {Recipe{.k = 3, .log = true}, Recipe{.k = 3, .log = true, .components = 2}}) {
    const Result result = cluster(table, recipe);
    const Prediction found = predict(*result.model, Table::numeric({3, 2, {20, 20, 30, -25.5, 30, 30}}));
    EXPECT_THAT(found.labels, testing::ElementsAre(result.partition[0], kNoLabel, result.partition[2]));
    EXPECT_THAT(found.novel, testing::ElementsAre(false, true, false));
    EXPECT_THAT(found.remarks.warnings, testing::ElementsAre(testing::HasSubstr("In row 2, 'x2' is -25.5")));
    EXPECT_EQ(predict(*result.model, Table::numeric({1, 2, {-1, -1}})).labels[0], kNoLabel);
  }
}

}  // namespace
}  // namespace coterie
