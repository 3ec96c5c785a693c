#include "coterie/transform/features.h"

#include <cmath>

#include "support/samples.h"

namespace coterie {
namespace {

using Values = std::vector<double>;

Column numbers(const std::string& name, Values values) { return {.name = name, .values = std::move(values)}; }

Table every_type() {
  return {
      .columns = {numbers("number", {1, 2, 4, 9}),
                  {"rank", ColumnType::ordinal, Values{0, 2, 1, 1}, {}, {}, {}, {"low", "mid", "high"}},
                  Column::categorical("colour", std::vector<std::string>{"r", "g", "b", "r"}),
                  {"span", ColumnType::interval, Values{0, 1, 2, 3}, Values{5, 3, 9, 3}},
                  {"tags", ColumnType::set, {}, {}, {{{0, 1}}, {{0, 1}, {1, 1}}, {{1, 1}}, {{1, 1}}}, {}, {"a", "b"}},
                  {"ages",
                   ColumnType::histogram,
                   {},
                   {},
                   {},
                   {{{0, 1, 1}}, {{0, 2, 0.5}, {2, 8, 0.5}}, {{3, 4, 1}}, {{1, 1, 1}}}}}};
}

TEST(Features, EveryVariableCarriesTheSameVariance) {
  const Table table = every_type();
  const Encoding encoding = Encoding::fit(table, Scale::standard);
  const Tiles features = encoding.encode(table);
  EXPECT_EQ(features.features(), 1 + 1 + 3 + 2 + 2 + 5);
  for (const Encoding::Variable& variable : encoding.variables) {
    double squares = 0;
    for (Index f = 0; f < variable.features(); ++f) {
      for (Index i = 0; i < 4; ++i) squares += std::pow(features(i, variable.first_feature + f), 2);
    }
    EXPECT_NEAR(squares / 3, 1, 1e-6);
  }
}

TEST(Features, BothEndsOfAnIntervalScaleTogether) {
  const Table table{.columns = {every_type().columns[3]}};
  const Column scaled = Encoding::fit(table, Scale::range).scaled(table).columns[0];
  EXPECT_NEAR(scaled.upper[2] - scaled.values[0], 1, 1e-12);
  EXPECT_EQ(scaled.upper[3], scaled.values[3]);
}

TEST(Features, LargeOffsetsConstantsAndGapsLoseNothing) {
  const Table table{.columns = {numbers("near 1e9", {1e9, 1e9 + 0.25, 1e9 + 0.5}), numbers("constant", {0.1, 0.1, 0.1}),
                                numbers("gappy", {1, NAN, 3})}};
  const Tiles features = Encoding::fit(table, Scale::standard).encode(table);
  EXPECT_FLOAT_EQ(features(2, 0), 1);
  EXPECT_EQ(features(2, 1), 0);
  EXPECT_TRUE(std::isnan(features(1, 2)));
  EXPECT_FLOAT_EQ(features(2, 2), std::sqrt(0.5F));
}

TEST(Features, MomentsJoinAcrossBlocks) {
  Values ramp(70'001);
  for (std::size_t i = 0; i < ramp.size(); ++i) ramp[i] = static_cast<double>(i);
  const Encoding::Variable variable = Encoding::fit({.columns = {numbers("ramp", ramp)}}, Scale::none).variables[0];
  EXPECT_NEAR(variable.means[0], 35'000, 1e-8);
  EXPECT_NEAR(variable.deviation, std::sqrt(70'001.0 * 70'002 / 12), 1e-6);
}

TEST(Features, InfinityIsRefusedByColumn) {
  EXPECT_THAT([] { (void)Encoding::fit({.columns = {numbers("dose", {1, INFINITY})}}, Scale::none); },
              test::refuses_with("'dose'"));
}

}  // namespace
}  // namespace coterie
