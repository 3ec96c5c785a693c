#include "coterie/numeric/chi_squared.h"

#include <gtest/gtest.h>

#include <cmath>

namespace coterie {
namespace {

TEST(ChiSquared, MatchesSciPyInTheBodyAndFarIntoTheTail) {
  struct Case {
    double statistic;
    Index degrees;
    double tail;
  };
  for (const auto& [statistic, degrees, tail] :
       {Case{3.84, 1, 0.05004352124870519}, Case{0.001, 1, 0.9747728793699604}, Case{5.99, 2, 0.05003662708658629},
        Case{2.5, 3, 0.4752910833430205}, Case{14.07, 7, 0.049950250317479475}, Case{900, 4, 1.6659412638877616e-193},
        Case{1200, 9, 1.2126417776311672e-252}, Case{2100, 2000, 0.05867111137731806},
        Case{1900, 2001, 0.946698227661073}}) {
    EXPECT_NEAR(chi_squared_tail(statistic, degrees) / tail, 1, 1e-9) << statistic << " on " << degrees;
  }
}

TEST(ChiSquared, HasTheRightLimits) {
  EXPECT_EQ(chi_squared_tail(0, 3), 1);
  EXPECT_EQ(chi_squared_tail(5, 0), 1);
  EXPECT_EQ(chi_squared_tail(INFINITY, 3), 0);
  EXPECT_TRUE(std::isnan(chi_squared_tail(NAN, 3)));
}

}  // namespace
}  // namespace coterie
