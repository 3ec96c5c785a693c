// A model must not give away the rows that it was fitted to.

#include <algorithm>
#include <cmath>
#include <fstream>
#include <iterator>

#include "coterie/base/named.h"
#include "coterie/base/text.h"
#include "coterie/cluster/microaggregation.h"
#include "coterie/data/generators.h"
#include "coterie/ensemble/base_clusterer.h"
#include "coterie/io/read_table.h"
#include "coterie/methods/preset.h"
#include "coterie/model/model.h"
#include "coterie/model/predict.h"
#include "coterie/outliers/outliers.h"
#include "coterie/parse/conform.h"
#include "coterie/pipeline/cluster.h"
#include "coterie/store/model_file.h"
#include "support/samples.h"

namespace coterie {
namespace {

/// How many of the stored points are a training row, in the features that the row has. A point that matches several
/// rows, as a category's indicator does, tells of none. Some of very many numbers on a line agree by chance.
Index matches(const Matrix<float>& stored, const Tiles& rows) {
  if (stored.columns() != rows.features() || rows.features() < 2) return 0;
  Index found = 0;
  for (Index p = 0; p < stored.rows(); ++p) {
    Index equal_rows = 0;
    for (Index i = 0; i < rows.objects(); ++i) {
      Index f = 0;
      while (f < rows.features() && !(std::abs(stored(p, f) - rows(i, f)) > 1e-5)) ++f;
      equal_rows += f == rows.features() ? 1 : 0;
    }
    found += equal_rows > 0 && equal_rows < kMinWholeCluster ? 1 : 0;
  }
  return found;
}

/// The exemplars that have a number of some row's in every column of numbers or intervals.
Index exemplar_matches(const Table& exemplars, const Table& scaled) {
  Index found = 0;
  for (Index e = 0; !exemplars.columns.empty() && e < exemplars.rows(); ++e) {
    for (Index i = 0; i < scaled.rows(); ++i) {
      found += std::ranges::all_of(iota(scaled.features()), [&](Index j) {
        const Column& column = scaled.columns[j];
        const bool has_numbers = column.type == ColumnType::numeric || column.type == ColumnType::interval;
        return !has_numbers || !(std::abs(column.values[i] - exemplars.columns[j].values[e]) > 1e-9);
      });
    }
  }
  return found;
}

/// Looks in every part of a stored model, each in its own scaling and view. The recipe has no preprocessing.
Index training_rows_in(const std::string& bytes, const Table& training) {
  const std::shared_ptr<const Model> model = load_model(bytes);
  Remarks remarks;
  const Objects objects(conform(training, model->columns, {}, remarks), model->encoding);
  Index found = matches(model->novelty.landmarks, objects.features) +
                matches(model->novelty.lens.donors, objects.features) +
                exemplar_matches(model->exemplars, model->encoding.scaled(objects.table));
  if (model->outliers) found += matches(model->outliers->references, model->outliers->encoding.encode(objects.table));
  for (const std::shared_ptr<const Member>& member : model->members) {
    found += member->lens.donors.rows();
    for (const Matrix<float>& points : member->parameters) found += matches(points, member->lens.of_all(objects));
  }
  return found;
}

/// Three groups and one far row. Besides two numbers it has a column of the type, in which the far row alone has the
/// level "Secret".
Table people_with(ColumnType type) {
  constexpr Index kRows = 61;
  Random random(static_cast<std::uint64_t>(type));
  Matrix<double> numbers(kRows, 2);
  Column column{.name = "answer", .type = type};
  std::vector<double> values;
  std::vector<double> upper;
  for (Index i = 0; i < kRows; ++i) {
    const int group = i == kRows - 1 ? 3 : static_cast<int>(i % 3);
    for (double& x : numbers.row(i)) x = (group == 3 ? 60 : 8 * group) + random.normal();
    const double x = (5 * group) + random.normal();
    if (type == ColumnType::histogram) {
      column.histograms.push_back({{x, x + 1, 0.4}, {x + 1, x + 3, 0.6}});
    } else if (type == ColumnType::set || type == ColumnType::weighted_set) {
      column.sets.push_back({{group, 1}});
    } else {
      values.push_back(type == ColumnType::categorical || type == ColumnType::ordinal ? group : i == 7 ? NAN : x);
    }
    if (type == ColumnType::interval) upper.push_back(values.back() + 1 + random.uniform());
  }
  column.values = std::move(values);
  column.upper = std::move(upper);
  if (type != ColumnType::numeric && type != ColumnType::interval && type != ColumnType::histogram)
    column.levels = {"low", "middle", "high", "Secret"};
  Table table = Table::numeric(std::move(numbers));
  table.columns.push_back(std::move(column));
  for (Index i = 0; i < kRows; ++i) table.ids.push_back(format_text("Secret-{}", i));
  return table;
}

void expect_no_rows(const Table& table, const Recipe& recipe) {
  const Result result = cluster(table, recipe);
  ASSERT_TRUE(result.model);
  const std::string bytes = save_model(*result.model);
  EXPECT_EQ(training_rows_in(bytes, table), 0);
  EXPECT_EQ(bytes.find("Secret"), std::string::npos);
  const Prediction direct = predict(*result.model, table);
  const Prediction stored = predict(*load_model(bytes), table);
  EXPECT_EQ(stored.labels, direct.labels);
  EXPECT_EQ(stored.novel, direct.novel);
  EXPECT_THAT(stored.confidence, testing::Pointwise(testing::NanSensitiveDoubleEq(), direct.confidence));
}

TEST(NoRowsInModel, UnderAnyPresetOnAnyColumnType) {
  using enum ColumnType;
  for (const std::string& preset : names_of(presets())) {
    for (const ColumnType type : {numeric, ordinal, categorical, interval, set, weighted_set, histogram}) {
      SCOPED_TRACE(preset + " on " + std::string(name_of(type)));
      Recipe recipe{.preset = preset, .k = 4, .members = preset == "single-method" ? 1 : 6, .null_tables = 0};
      if (preset == "monti") recipe.distance = {{"gower"}};
      expect_no_rows(people_with(type), recipe);
    }
  }
}

TEST(NoRowsInModel, UnderAnyBaseClusterer) {
  const Table table = people_with(ColumnType::numeric);
  for (const std::string& base : base_names()) {
    for (const int k : {4, 15}) {
      SCOPED_TRACE(testing::Message() << base << " for " << k);
      expect_no_rows(table, {.preset = "single-method", .k = k, .base = {{base}}, .null_tables = 0});
    }
  }
}

TEST(NoRowsInModel, WithOutliersTinySubsamplesOrAClustererOfOurOwn) {
  const Table table = people_with(ColumnType::numeric);
  expect_no_rows(table, {.k = 3, .members = 6, .null_tables = 0, .outliers = true});
  expect_no_rows(table, {.preset = "hadjitodorov", .k = 3, .members = 60, .heuristics = {{"subsample", "weak"}}});
  expect_no_rows(generate("blobs", {.rows = 300}),
                 {.preset = "hadjitodorov", .k = 3, .members = 20, .heuristics = {{"subsample"}}, .item_share = 0.02});
  const auto by_sign = [](const Matrix<float>& rows, int, std::uint64_t) {
    std::vector<Label> labels;
    for (Index i = 0; i < rows.rows(); ++i) labels.push_back(rows(i, 0) > 0 ? 1 : 0);
    return labels;
  };
  const Result result =
      cluster(table, {.preset = "hadjitodorov", .k = 2, .members = 4, .base = {{"custom"}}}, {.clusterer = by_sign});
  EXPECT_EQ(training_rows_in(save_model(*result.model), table), 0);
}

TEST(NoRowsInModel, NorTheEffectOfABatchOfOneRow) {
  Table table = test::clear_blobs(60);
  std::vector<std::string> batches;
  for (Index i = 0; i < 60; ++i) batches.emplace_back(i == 0 ? "Secret" : i % 4 < 2 ? "a" : "b");
  table.annotations.push_back(Column::categorical("batch", batches));
  const auto effects_with_first_value = [&](double x) {
    std::vector<double> values{x};
    for (Index i = 1; i < 60; ++i) values.push_back(table.columns[0].values[i]);
    table.columns[0].values = std::move(values);
    const Result result = cluster(table, {.k = 3, .adjust = {{"batch"}}, .members = 4, .null_tables = 0});
    const std::string bytes = save_model(*result.model);
    EXPECT_EQ(bytes.find("Secret"), std::string::npos);
    EXPECT_EQ(predict(*load_model(bytes), table).labels.back(), result.partition.labels().back());
    return result.model->chain.find<Adjustment>()->effects[0];
  };
  EXPECT_THAT(effects_with_first_value(0), testing::Pointwise(testing::DoubleNear(1e-9), effects_with_first_value(50)));
}

TEST(NoRowsInModel, LeavesOutAClusterOfOneOrTwoButKeepsOneOfThree) {
  for (const Index size : {1, 2, 3, 4}) {
    Random random(size);
    Matrix<double> numbers(40 + size, 2);
    for (Index i = 0; i < numbers.rows(); ++i) {
      for (double& x : numbers.row(i)) x = (i >= 40 ? 90 : 30 * static_cast<double>(i % 2)) + random.normal();
    }
    const Table table = Table::numeric(std::move(numbers));
    for (const char* base : {"single", "average", "pam", "landmark-ward"}) {
      const Result result = cluster(table, {.preset = "single-method", .k = 3, .base = {{base}}, .null_tables = 0});
      ASSERT_EQ(result.partition.cluster_sizes().back(), size) << base;
      const Prediction found = predict(*load_model(save_model(*result.model)), table);
      EXPECT_EQ(result.remarks.has("tiny_clusters"), size < 3);
      EXPECT_EQ(std::ranges::count(found.labels, 2), size < 3 ? 0 : size) << base;
      EXPECT_EQ(found.novel.back(), size < 3) << base;
      EXPECT_EQ(result.model->descriptions[2].empty(), size < 3);
    }
  }
  EXPECT_FALSE(cluster(Table::numeric({4, 1, {0, 1, 10, 11}}), {.k = 2}).model);
}

TEST(NoRowsInModel, ButTheSearchFindsThoseInTheModelsOfFormat2) {
  for (const std::string name : {"auto", "hadjitodorov", "pelka", "monti", "de-carvalho", "single-method"}) {
    std::ifstream file("tests/fixtures/format-2/" + name + ".model", std::ios::binary);
    const std::string bytes(std::istreambuf_iterator<char>(file), {});
#ifdef COTERIE_TESTS_HAVE_IO
    const Table table = io::read_table("tests/fixtures/format-1/table.tsv", {.like = columns_of(*load_model(bytes))});
    EXPECT_GE(training_rows_in(bytes, table), 18) << name;
#else
    GTEST_SKIP() << "this build cannot read files";
#endif
  }
}

}  // namespace
}  // namespace coterie
