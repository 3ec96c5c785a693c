#include "coterie/structure/structure.h"

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "support/machine.h"

namespace coterie {
namespace {

using testing::HasSubstr;
using Shape = double (*)(double normal);

constexpr Shape kGaussian = [](double z) { return z; };
constexpr Shape kUniform = [](double z) { return std::erf(z / std::numbers::sqrt2); };
constexpr Shape kLogNormal = [](double z) { return std::exp(z); };
constexpr Shape kRounded = [](double z) { return std::round(z); };
constexpr Shape kWithMissingValues = [](double z) { return std::fmod(std::abs(z) * 1e6, 1) < 0.1 ? NAN : z; };

Matrix<double> noise(Index rows, Index features, Shape shape, int seed) {
  Random random(seed);
  Matrix<double> values(rows, features);
  for (Index i = 0; i < rows; ++i) {
    const double shared = random.normal();
    for (double& x : values.row(i)) x = shape((0.6 * shared) + (0.8 * random.normal()));
  }
  return values;
}

Matrix<double> three_groups(Index rows, Index features, int seed) {
  Matrix<double> values = noise(rows, features, kGaussian, seed);
  for (Index i = 0; i < rows; ++i) {
    for (Index j = i % 3; j < features; j += 3) values(i, j) += 5;
  }
  return values;
}

Structure verdict(const Table& table, int references = 19, Remarks* told = nullptr) {
  const Objects objects(table, Encoding::fit(table, Scale::standard));
  Remarks remarks;
  return test_structure({.null_tables = references}, &objects, told ? *told : remarks);
}

bool found(Matrix<double> values) { return verdict(Table::numeric(std::move(values))).found.value(); }

TEST(Structure, RaisesFewFalseAlarms) {
  for (const Shape shape : {kGaussian, kUniform, kLogNormal, kRounded, kWithMissingValues}) {
    int alarms = 0;
    for (int seed = 0; seed < 60; ++seed) alarms += found(noise(80, seed % 6 == 0 ? 70 : 2 + (seed % 6), shape, seed));
    EXPECT_LE(alarms, 6);
  }
}

TEST(Structure, FindsThreeGroupsInNarrowAndWideTables) {
  for (int seed = 0; seed < 20; ++seed) EXPECT_TRUE(found(three_groups(60, seed % 2 == 0 ? 4 : 200, seed))) << seed;
}

TEST(Structure, FindsTwoGroupsAmongTenObjectsWithManyFeatures) {
  int alarms = 0;
  for (int seed = 0; seed < 30; ++seed) {
    Matrix<double> values = noise(10, 200, kGaussian, seed);
    alarms += found(values);
    for (Index i = 0; i < values.rows(); ++i) {
      for (Index j = i % 2; j < 200; j += 2) values(i, j) += 3;
    }
    EXPECT_TRUE(found(values)) << seed;
  }
  EXPECT_LE(alarms, 3);
}

TEST(Structure, TakesAShearedBoxForOneCloud) {
  int alarms = 0;
  for (int seed = 0; seed < 10; ++seed) {
    Random random(seed);
    Matrix<double> values(800, 2);
    for (Index i = 0; i < values.rows(); ++i) {
      const double along = random.uniform();
      const double across = random.uniform();
      values(i, 0) = along + across;
      values(i, 1) = (2 * along) - across;
    }
    alarms += found(values);
  }
  EXPECT_LE(alarms, 1);
}

TEST(Structure, IsNotBlindedByAnOutlierOrAConstant) {
  Matrix<double> values = three_groups(90, 4, 0);
  values(0, 0) = 1e4;
  for (Index i = 0; i < values.rows(); ++i) values(i, 3) = 1;
  EXPECT_TRUE(found(values));
}

TEST(Structure, FindsThinRings) {
  Random random(0);
  Matrix<double> values(300, 2);
  for (Index i = 0; i < values.rows(); ++i) {
    const double angle = random.uniform(0, 2 * std::numbers::pi);
    const double radius = static_cast<double>(1 + (i % 3)) + (0.03 * random.normal());
    values(i, 0) = radius * std::cos(angle);
    values(i, 1) = radius * std::sin(angle);
  }
  EXPECT_TRUE(found(values));
}

TEST(Structure, FindsSparseSpiralsButNothingInAGrid) {
  Matrix<double> spirals(194, 2);
  Matrix<double> grid(196, 2);
  for (int i = 0; i < 194; ++i) {
    const int step = i / 2;
    const double radius = (i % 2 == 0 ? 1 : -1) * (104 - step);
    spirals(i, 0) = radius * std::sin(step * std::numbers::pi / 16);
    spirals(i, 1) = radius * std::cos(step * std::numbers::pi / 16);
  }
  for (int i = 0; i < 196; ++i) {
    grid(i, 0) = std::div(i, 14).quot;
    grid(i, 1) = std::div(i, 14).rem;
  }
  EXPECT_TRUE(found(spirals));
  EXPECT_FALSE(found(grid));
}

TEST(Structure, TakesIntervalsByMidpointAndWidth) {
  const auto around = [](const Matrix<double>& midpoints, int seed) {
    Random random(seed);
    Table table;
    for (Index j = 0; j < midpoints.columns(); ++j) {
      std::vector<double> lower;
      std::vector<double> upper;
      for (Index i = 0; i < midpoints.rows(); ++i) {
        const double half = j == 0 ? 0.1 : random.uniform();
        lower.push_back(midpoints(i, j) - half);
        upper.push_back(midpoints(i, j) + half);
      }
      table.columns.push_back({.name = "x", .type = ColumnType::interval, .values = lower, .upper = upper});
    }
    return table;
  };
  int alarms = 0;
  for (int seed = 0; seed < 30; ++seed) alarms += *verdict(around(noise(60, 3, kGaussian, seed), 100 + seed)).found;
  EXPECT_LE(alarms, 3);
  EXPECT_EQ(verdict(around(three_groups(60, 3, 0), 1)).found, true);
}

TEST(Structure, WarnsOfNoiseAndOfTooFewReferences) {
  Remarks remarks;
  EXPECT_EQ(verdict(Table::numeric(noise(100, 3, kGaussian, 0)), 19, &remarks).found, false);
  EXPECT_EQ(verdict(Table::numeric(three_groups(100, 3, 0)), 4, &remarks).p_value, 0.2);
  EXPECT_THAT(remarks.warnings, testing::ElementsAre(HasSubstr("No evidence of clusters"), HasSubstr("--null-tables")));
}

TEST(Structure, SaysWhyItDidNotRun) {
  const auto reason = [](const Table& table, int references = 19) {
    const Structure structure = verdict(table, references);
    return structure.found || structure.p_value ? "it ran" : structure.reason;
  };
  std::vector<std::string> cells;
  for (int i = 0; i < 30; ++i) cells.push_back(std::to_string(i % 3));
  EXPECT_THAT(reason({.columns = {Column::categorical("c", cells)}}), HasSubstr("categories"));
  EXPECT_THAT(reason({.dissimilarities = {{"d", std::make_shared<Matrix<double>>(30, 30)}}}),
              HasSubstr("dissimilarities"));
  EXPECT_THAT(reason(Table::numeric(noise(5, 2, kGaussian, 0))), HasSubstr("12 rows"));
  EXPECT_THAT(reason(Table::numeric({30, 2})), HasSubstr("varies"));
  EXPECT_THAT(reason(Table::numeric(noise(30, 2, kGaussian, 0)), 0), HasSubstr("skipped"));
}

TEST(Structure, JobsDoNotDependOnTheThreads) {
  const Table table = Table::numeric(noise(50, 300, kLogNormal, 0));
  const Objects objects(table, Encoding::fit(table, Scale::none));
  const auto measure = [&] { return StructureTest({.seed = 3, .null_tables = 9}, objects).measure(7); };
  EXPECT_EQ(test::with_threads(1, measure), test::with_threads(3, measure));
}

}  // namespace
}  // namespace coterie
