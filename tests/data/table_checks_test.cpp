#include "coterie/data/table_checks.h"

#include <gmock/gmock.h>

#include <numeric>

#include "coterie/base/error.h"
#include "coterie/data/aggregate.h"
#include "coterie/model/predict.h"
#include "coterie/pipeline/cluster.h"
#include "coterie/pipeline/distances.h"

namespace coterie {
namespace {

template <class Call>
std::string code_thrown_by(Call call) {
  try {
    (void)call();
  } catch (const InputError& error) {
    return error.diagnostic().code;
  }
  return "none";
}

TEST(TableChecks, AMatrixMustHaveItsValues) {
  EXPECT_EQ(code_thrown_by([] { return Matrix<double>(3, 2, {1, 2, 3}); }), "invalid_matrix");
  EXPECT_EQ(code_thrown_by([] { return Matrix<double>(-3, -2); }), "invalid_matrix");
  EXPECT_EQ(code_thrown_by([] { return Matrix<char>(Index{1} << 32, Index{1} << 32); }), "invalid_matrix");
  EXPECT_EQ(code_thrown_by([] { return Matrix<double>(0, 2, std::vector<double>()); }), "none");
}

TEST(TableChecks, ASparseMatrixMustBeInCanonicalForm) {
  const auto code_for = [](SparseRows matrix) {
    const Table table{.sparse = std::make_shared<const SparseFeatures>(SparseFeatures{std::move(matrix)})};
    return code_thrown_by([&] { return cluster(table, {.preset = "hadjitodorov", .k = 2}); });
  };
  EXPECT_EQ(code_for({2, {0, 2, 3}, {0, 1, 1}, {1, 2, 3}}), "none");
  EXPECT_EQ(code_for({2, {0, 2, 3}, {0, 1, 2}, {1, 2, 3}}), "invalid_matrix");
  EXPECT_EQ(code_for({2, {0, 2, 3}, {1, 0, 1}, {1, 2, 3}}), "invalid_matrix");
  EXPECT_EQ(code_for({2, {0, 4, 3}, {0, 1, 1}, {1, 2, 3}}), "invalid_matrix");
  EXPECT_EQ(code_for({2, {0, 2, 3}, {0, 1}, {1, 2, 3}}), "invalid_matrix");
  EXPECT_EQ(code_for({2, {}, {}, {}}), "invalid_matrix");
}

TEST(TableChecks, EveryEntryPointRefusesAMalformedColumn) {
  const std::vector<std::string> two{"a", "b"};
  const std::vector<double> codes{0, 1, 0};
  const std::vector<Column> malformed{
      {.type = ColumnType::categorical, .values = std::vector{0.0, 1.0, 2.0}, .levels = two},
      {.type = ColumnType::ordinal, .values = std::vector{0.0, -1.0, 1.0}, .levels = two},
      {.type = ColumnType::categorical, .values = std::vector{0.0, 0.5, 1.0}, .levels = two},
      {.type = ColumnType::categorical, .values = codes, .levels = two, .taxonomy = {{"all"}, {2, 2, 2}}},
      {.type = ColumnType::set, .values = codes, .levels = two},
      {.type = ColumnType::set, .sets = {{{0, 1}}, {{5, 1}}, {}}, .levels = two},
      {.type = ColumnType::set, .sets = {{{1, 1}, {0, 1}}, {}, {}}, .levels = two},
      {.type = ColumnType::interval, .values = codes},
      {.type = ColumnType::histogram, .histograms = {{{2, 1, 1}}, {}, {}}},
      {.values = codes, .not_applicable = {3}}};
  const Table sound{.columns = {{.values = std::vector{0.0, 1.0, 5.0}}}};
  // A model needs enough rows to give none of them away.
  std::vector<double> many(60);
  std::iota(many.begin(), many.end(), 0);
  const Result fit = cluster({.columns = {{.values = many}}}, {.preset = "hadjitodorov", .k = 2});
  ASSERT_NE(fit.model, nullptr);
  for (const Column& column : malformed) {
    SCOPED_TRACE(&column - malformed.data());
    const Table table{.columns = {column}};
    EXPECT_EQ(code_thrown_by([&] { return cluster(table, {.k = 2}); }), "invalid_column");
    EXPECT_EQ(code_thrown_by([&] { return cluster({.columns = sound.columns, .truth = column}, {.k = 2}); }),
              "invalid_column");
    EXPECT_EQ(code_thrown_by([&] { return distances(table); }), "invalid_column");
    EXPECT_EQ(code_thrown_by([&] { return aggregate(table, sound.columns[0]); }), "invalid_column");
    EXPECT_EQ(code_thrown_by([&] { return predict(*fit.model, table); }), "invalid_column");
  }
}

}  // namespace
}  // namespace coterie
