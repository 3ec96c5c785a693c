#include "coterie/diagnostics/likely_codes.h"

#include <gmock/gmock.h>

#include <cmath>
#include <functional>

#include "coterie/base/random.h"
#include "coterie/base/text.h"

namespace coterie {
namespace {

using Draw = std::function<double(Random&)>;

/// The warnings on a column of 200 draws, of which the first are replaced by `each` of every code.
std::string code_warnings(int seed, const Draw& draw, const std::vector<double>& codes = {}, Index each = 6) {
  Random random(seed);
  std::vector<double> values(200);
  for (double& value : values) value = draw(random);
  for (Index i = 0; i < each * std::ssize(codes); ++i) values[i] = codes[i / each];
  values.back() = NAN;
  Remarks remarks;
  warn_of_likely_codes({.columns = {{.name = "x", .values = std::move(values)}}}, remarks);
  return join(remarks.warnings);
}

double draw_age(Random& random) { return static_cast<double>(random.between(18, 75)); }
double draw_rating(Random& random) { return static_cast<double>(random.between(1, 5)); }
double draw_income(Random& random) { return std::round(std::exp(10 + random.normal())); }
double draw_normal(Random& random) { return random.normal(); }

TEST(LikelyCodes, NamesEachCodeWithItsColumnAndTheRemedy) {
  const std::vector<std::pair<Draw, std::vector<double>>> cases{
      {draw_age, {999}},   {draw_age, {99}},      {draw_age, {-99, 998, 999}}, {draw_age, {-1}},
      {draw_rating, {9}},  {draw_rating, {8, 9}}, {draw_rating, {-1, 99}},     {draw_income, {-1}},
      {draw_income, {-9}}, {draw_normal, {-999}}, {draw_normal, {99.9}},       {draw_income, {9999999}}};
  for (int seed = 0; seed < 10; ++seed) {
    for (const auto& [draw, codes] : cases) {
      const std::string warnings = code_warnings(seed, draw, codes);
      EXPECT_THAT(warnings, testing::HasSubstr("'x' (6 cells)"));
      for (const double code : codes) EXPECT_THAT(warnings, testing::HasSubstr(format_text("--missing {}.", code)));
    }
    EXPECT_THAT(code_warnings(seed, draw_age, {999}, 1), testing::HasSubstr("--missing 999"));
  }
}

TEST(LikelyCodes, IsSilentWhereSuchANumberIsAnOrdinaryValue) {
  const auto whole = [](Index least, Index most) {
    return [=](Random& random) { return static_cast<double>(random.between(least, most)); };
  };
  const Draw counts = [](Random& random) { return std::floor(-2 * std::log(1 - random.uniform())); };
  const Draw rounded = [](Random& random) { return std::round(3 * random.normal()); };
  const Draw prices = [](Random& random) { return std::vector{9.0, 19.0, 49.0, 99.0}[random.below(4)]; };
  const Draw sign = [](Random& random) { return random.chance(0.5) ? 1.0 : -1.0; };
  for (int seed = 0; seed < 100; ++seed) {
    for (const Draw& draw : std::vector<Draw>{whole(0, 9), whole(1, 7), whole(60, 99), whole(0, 999), whole(-1, 1),
                                              whole(-1, 5), whole(-9, 9), counts, rounded, prices, sign, draw_income}) {
      EXPECT_EQ(code_warnings(seed, draw), "") << seed;
    }
  }
}

}  // namespace
}  // namespace coterie
