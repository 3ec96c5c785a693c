#include "coterie/transform/chain.h"

#include <cmath>

#include "coterie/base/named.h"
#include "coterie/base/random.h"
#include "coterie/config/transforms.h"
#include "coterie/data/join_views.h"
#include "coterie/model/predict.h"
#include "coterie/pipeline/cluster.h"
#include "coterie/store/model_file.h"
#include "coterie/transform/sparse_features.h"
#include "support/samples.h"

namespace coterie {
namespace {

using testing::ElementsAre;

Column chain_column(std::string name, std::vector<double> values) {
  return {.name = std::move(name), .values = std::move(values)};
}

Table preprocessed(const Table& table, Recipe recipe) {
  Remarks remarks;
  complete_transforms(recipe, table, remarks);
  return chain_of(recipe).fit(table, remarks);
}

/// Counts of 60 genes in three types, of unequal depth. The second half of the objects is a batch with 15 genes raised.
Table counts_in_batches(Index rows, std::uint64_t seed) {
  Random random(seed);
  Matrix<double> counts(rows, 60);
  std::vector<std::string> types;
  std::vector<std::string> batches;
  for (Index i = 0; i < rows; ++i) {
    const double depth = 1 + random.uniform();
    for (Index j = 0; j < counts.columns(); ++j) {
      const double mean = j / 8 == i % 3 ? 40 : j >= 45 && 2 * i >= rows ? 100 : 8;
      counts(i, j) = std::floor(depth * mean * (0.5 + random.uniform()));
    }
    types.push_back(std::to_string(i % 3));
    batches.emplace_back(2 * i >= rows ? "late" : "early");
  }
  Table table = Table::numeric(std::move(counts));
  table.truth = Column::categorical("type", types);
  table.annotations = {Column::categorical("batch", batches)};
  return table;
}

void expect_same_features(const Table& a, const Table& b) {
  ASSERT_EQ(names_of(a.columns), names_of(b.columns));
  for (Index j = 0; j < a.features(); ++j) {
    for (Index i = 0; i < a.rows(); ++i) ASSERT_EQ(a.columns[j].cell(i), b.columns[j].cell(i));
  }
}

TEST(Chain, TakesLogsThenKeepsTheWidestSpreadThenCentres) {
  // The outlier gives "spiky" the largest variance, but no median deviation.
  const Table table{.columns = {chain_column("spiky", {1, 1, 1, 1, 1e6}), chain_column("wide", {0, 1, 3, 7, 15}),
                                chain_column("empty", std::vector<double>(5, NAN)),
                                chain_column("narrow", {100, 110, 120, 130, 140})}};
  Remarks remarks;
  const Table kept = chain_of({.log = true, .center = true, .top_features = 1}).fit(table, remarks);
  ASSERT_THAT(names_of(kept.columns), ElementsAre("wide"));
  EXPECT_EQ(kept.columns[0].values[0], -2);
  EXPECT_EQ(kept.columns[0].values[4], 2);
  EXPECT_THAT(remarks.notes, testing::Contains(testing::HasSubstr("'empty'")));

  Chain reduced = chain_of({.top_features = 1, .components = 1});
  (void)reduced.fit(table, remarks);
  EXPECT_THAT(names_of(reduced.used_features()), ElementsAre("narrow"));
}

TEST(Chain, NeverShiftsCategories) {
  // Only a forged model asks for this, and the shifted numbers would index no level.
  const Table table{.columns = {Column::categorical("arm", std::vector<std::string>{"a", "b"})}};
  const Table prepared = Chain{{{.steps = {Logarithm(), Centring{{1e9}}}, .inputs = {0}}}}.apply(table);
  EXPECT_EQ(prepared.columns[0].values[0], 0);
  EXPECT_EQ(prepared.columns[0].values[1], 1);
}

TEST(Chain, ALogOfANegativeNumberNamesTheCell) {
  const Table table{.columns = {chain_column("gene", {1, -0.5})}};
  EXPECT_THAT([&] { (void)preprocessed(table, {.log = true}); }, test::refuses_with("'gene' is -0.5 in row 2"));
}

TEST(Chain, GivesWhatItsFitGaveAlsoFromOnlyTheInputsThatItNeeds) {
  const Table table = counts_in_batches(40, 1);
  const std::vector<std::string> batch{"batch"};
  for (const Recipe& recipe : {Recipe{.log = true, .center = true, .top_features = 7},
                               {.log = true, .top_features = 7, .normalize = "median-ratio", .adjust = batch},
                               {.top_features = 20, .normalize = "total", .components = 3},
                               {.top_features = 20, .normalize = "counts", .adjust = batch, .components = 3}}) {
    Remarks remarks;
    Chain chain = chain_of(recipe);
    const Table fitted = chain.fit(table, remarks);
    expect_same_features(fitted, chain.apply(table));

    const Chain narrow = chain.narrowed();
    EXPECT_TRUE(narrow.gives(fitted.select({}).columns));
    Table needed;
    for (const Column& input : narrow.inputs) needed.columns.push_back(covariate_column(table, input.name));
    expect_same_features(fitted, narrow.apply(needed));
    EXPECT_EQ(needed.features(), recipe.normalize ? 60 + std::ssize(chain.covariates()) : 7);
  }
}

TEST(Chain, TreatsSparseCountsAsItDoesDenseOnes) {
  const Table dense = counts_in_batches(40, 2);
  Table sparse = dense;
  make_sparse(sparse);
  const Recipe recipe{.log = true, .top_features = 30, .normalize = "tf-idf", .components = 4};
  expect_same_features(preprocessed(dense, recipe), preprocessed(sparse, recipe));
}

TEST(Chain, AdjustsSparseCountsAndItsModelDoesToo) {
  for (const std::uint64_t seed : {1, 2, 3}) {
    Table table = counts_in_batches(90, seed);
    make_sparse(table);
    Recipe recipe{.preset = "hadjitodorov", .k = 3, .components = 5, .members = 10, .null_tables = 0};
    EXPECT_LT(test::accuracy(cluster(table, recipe)), 0.7);
    recipe.adjust = {"batch"};
    const Result result = cluster(table, recipe);
    EXPECT_EQ(test::accuracy(result), 1);
    EXPECT_EQ(predict(*load_model(save_model(*result.model)), table).labels, result.partition.labels());
    table.annotations.clear();
    EXPECT_THAT([&] { (void)predict(*result.model, table); }, test::refuses_with("adjusts for 'batch'"));
  }
}

TEST(Chain, GivesEmptySparseRowsNoCluster) {
  Table table = counts_in_batches(60, 4);
  for (Column& column : table.columns) {
    std::vector<double> values(column.size());
    for (Index i = 0; i < 45; ++i) values[i] = column.values[i];
    column.values = std::move(values);
  }
  make_sparse(table);
  const Result result = cluster(table, {.k = 3, .null_tables = 0});
  const std::vector<Label> predicted = predict(*result.model, table).labels;
  for (Index i = 0; i < table.rows(); ++i) {
    EXPECT_EQ(result.partition[i] == kNoLabel, i >= 45);
    EXPECT_EQ(predicted[i] == kNoLabel, i >= 45);
  }
}

TEST(Chain, ReducesASparseViewBesideADenseOneAndLeavesItsAbsentObjectsMissing) {
  Table dense = counts_in_batches(30, 5);
  for (Index i = 0; i < dense.rows(); ++i) dense.ids.push_back(std::to_string(i));
  Table sparse = dense.select(iota(20));
  make_sparse(sparse);
  const Table joined = join_views(std::vector<NamedTable>{{"protein", dense}, {"rna", sparse}});
  const Table prepared = preprocessed(joined, {.view_steps = {{"protein:top-features=1", "rna:components=2"}}});
  const Table alone = preprocessed(sparse, {.components = 2});
  ASSERT_EQ(prepared.features(), 3);
  EXPECT_EQ(prepared.columns[2].name, "rna:component 2");
  for (Index i = 0; i < joined.rows(); ++i)
    EXPECT_EQ(prepared.columns[2].cell(i), i < 20 ? alone.columns[1].cell(i) : "");
}

}  // namespace
}  // namespace coterie
