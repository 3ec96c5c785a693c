#include "coterie/model/predict.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "coterie/base/named.h"
#include "coterie/base/random.h"
#include "coterie/data/generators.h"
#include "coterie/methods/preset.h"
#include "coterie/pipeline/cluster.h"
#include "coterie/store/model_file.h"
#include "support/samples.h"

namespace coterie {
namespace {

using test::clear_blobs;

double agreement(const std::vector<Label>& a, const std::vector<Label>& b) {
  double same = 0;
  for (std::size_t i = 0; i < a.size(); ++i) same += a[i] == b[i] ? 1 : 0;
  return same / static_cast<double>(a.size());
}

Table mixed_with_missing_values() {
  Table table = generate("five-gauss", {.rows = 60});
  std::vector<std::string> colours(60);
  std::vector<double> doses(60);
  for (Index i = 0; i < 60; ++i) {
    colours[i] = i % 11 == 0 ? "" : std::string(1, static_cast<char>('a' + (i / 12)));
    doses[i] = i % 7 == 0 ? NAN : table.truth->values[i] + (0.01 * static_cast<double>(i));
  }
  table.columns.push_back(Column::categorical("colour", colours));
  table.columns.push_back({.name = "dose", .values = doses});
  return table;
}

TEST(Predict, AStoredModelOfEveryPresetRelabelsItsTrainingRows) {
  std::vector<double> agreements;
  for (const std::string& preset : names_of(presets())) {
    for (const Table& table : {clear_blobs(60), generate("five-gauss", {.rows = 60}), mixed_with_missing_values()}) {
      SCOPED_TRACE(testing::Message() << preset << " on " << table.columns.size() << " columns of "
                                      << name_of(table.columns[0].type));
      const Result result = cluster(table, {.preset = preset, .k = 3, .members = preset == "single-method" ? 1 : 30});
      ASSERT_TRUE(result.model);
      const Prediction direct = predict(*result.model, table);
      const Prediction stored = predict(*load_model(save_model(*result.model)), table);
      // Up to four rows that lie among another cluster's are too few for a mean of their own.
      EXPECT_GE(agreements.emplace_back(agreement(direct.labels, result.partition.labels())), 55.5 / 60);
      EXPECT_EQ(stored.labels, direct.labels);
      EXPECT_EQ(stored.confidence, direct.confidence);
    }
  }
  EXPECT_GE(std::reduce(agreements.begin(), agreements.end()) / std::ssize(agreements), 0.99);
}

TEST(Predict, AgreesWithTheFitOnOverlappingClustersOverManySeeds) {
  double mean = 0;
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const Table table = generate("blobs", {.rows = 200, .seed = seed, .features = 4, .clusters = 5, .spread = 4});
    const Result result = cluster(table, {.preset = "hadjitodorov", .k = 5, .seed = seed, .consensus = "average"});
    mean += agreement(predict(*result.model, table).labels, result.partition.labels()) / 10;
  }
  EXPECT_GT(mean, 0.98);
}

TEST(Predict, ARowsAnswerDependsOnThatRowAlone) {
  const Table table = mixed_with_missing_values();
  const Result result = cluster(table, {.k = 5});
  const Prediction all = predict(*result.model, table, {.with_shares = true});
  for (const Index row : {0, 7, 59}) {
    const Prediction one = predict(*result.model, table.select({&row, 1}));
    EXPECT_EQ(one.labels[0], all.labels[row]);
    EXPECT_DOUBLE_EQ(one.confidence[0], all.confidence[row]);
    EXPECT_EQ(all.shares(row, all.labels[row]), std::ranges::max(all.shares.row(row)));
  }
}

TEST(Predict, MatchesColumnsAndLevelsByName) {
  const Table table = mixed_with_missing_values();
  const Result result = cluster(table, {.k = 5});
  std::vector<Index> backwards = iota(60);
  std::ranges::reverse(backwards);
  Table shuffled = table.select(backwards);
  std::vector<std::string> colours(60);
  for (Index i = 0; i < 60; ++i) {
    colours[i] = shuffled.columns[3].is_missing(i) ? "unseen" : shuffled.columns[3].cell(i);
  }
  shuffled.columns[3] = Column::categorical("colour", colours);
  shuffled.columns.push_back({.name = "extra", .values = std::vector<double>(60)});
  std::ranges::reverse(shuffled.columns);
  std::vector<double> confidence = predict(*result.model, shuffled).confidence;
  std::ranges::reverse(confidence);
  EXPECT_EQ(confidence, predict(*result.model, table).confidence);

  shuffled.columns.pop_back();
  EXPECT_THAT([&] { (void)predict(*result.model, shuffled); },
              test::refuses_with("'x1' of the training table is absent"));
}

TEST(Predict, FlagsWhatResemblesNoClusterAndLittleElse) {
  double false_flags = 0;
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const Result result = cluster(generate("rings", {.rows = 400, .seed = seed}), {.k = 3, .members = 10});
    const std::vector<bool> fresh = predict(*result.model, generate("rings", {.rows = 400, .seed = seed + 100})).novel;
    false_flags += static_cast<double>(std::count(fresh.begin(), fresh.end(), true)) / 4000;
    const Prediction strange = predict(*result.model, Table::numeric({3, 2, {0, 0, 1e30, -9, NAN, NAN}}));
    EXPECT_THAT(strange.novel, testing::ElementsAre(true, true, false));
    EXPECT_EQ(strange.labels[2], kNoLabel);
  }
  EXPECT_LT(false_flags, 0.02);
}

TEST(Predict, AppliesTheTrainingTablesMissingCodes) {
  Table table = clear_blobs();
  table.missing_codes = {"99"};
  const auto model = load_model(save_model(*cluster(table, {.k = 3, .members = 4}).model));
  EXPECT_EQ(missing_codes_of(*model), table.missing_codes);
  Table row = table.select(std::vector<Index>{0});
  for (Column& column : row.columns) column.values = std::vector{99.0};
  row.missing_codes = {};
  EXPECT_EQ(predict(*model, row).labels[0], kNoLabel);
  row.missing_codes = {"-1"};  // Its own codes take the place of the model's.
  EXPECT_NE(predict(*model, row).labels[0], kNoLabel);
}

TEST(Predict, ScoresAgainstTheTablesTruth) {
  const Table table = clear_blobs();
  const Prediction prediction = predict(*cluster(table, {.k = 3, .members = 4}).model, table);
  EXPECT_EQ(named(prediction.scores, "adjusted_rand", "score").value, 1);
}

}  // namespace
}  // namespace coterie
