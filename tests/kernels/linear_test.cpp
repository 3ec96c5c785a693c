#include "coterie/kernels/linear.h"

#include <cmath>

#include "coterie/kernels/centres.h"
#include "support/machine.h"
#include "support/samples.h"

namespace coterie {
namespace {

TEST(LinearKernels, ResponsibilitiesAndSumsMatchTheirDefinitions) {
  test::on_every_instruction_set([] {
    const Tiles data(test::small_integers(131, 5, 0));
    Matrix<float> weights = test::small_integers(3, 5, 1);
    for (float& weight : weights.values()) weight /= 32;
    const std::vector<float> intercepts{0.5F, -1, 0};
    Tiles responsibilities(131, 3);
    const double likelihood = kernels::linear_responsibilities(data, weights, intercepts.data(), responsibilities);

    double expected = 0;
    std::vector<double> expected_sums(6);
    for (Index i = 0; i < 131; ++i) {
      std::vector<double> odds(intercepts.begin(), intercepts.end());
      for (Index c = 0; c < 3; ++c) {
        for (Index f = 0; f < 5; ++f) odds[c] += weights(c, f) * data(i, f);
        odds[c] = std::exp(odds[c]);
      }
      const double total = odds[0] + odds[1] + odds[2];
      expected += std::log(total);
      for (Index c = 0; c < 3; ++c) EXPECT_NEAR(responsibilities(i, c), odds[c] / total, 1e-5);
      for (Index f = 0; f <= 5; ++f) expected_sums[f] += odds[1] / total * (f == 0 ? 1 : data(i, f - 1));
    }
    EXPECT_NEAR(likelihood, expected, 1e-3);
    std::vector<double> sums(6);
    Tiles scratch(1, 6);
    kernels::weighted_sums(data, responsibilities, 1, scratch, sums.data());
    EXPECT_THAT(sums, testing::Pointwise(testing::DoubleNear(1e-2), expected_sums));
  });
}

TEST(LinearKernels, TheSignedLogarithmIsAccurateOverManyMagnitudes) {
  test::on_every_instruction_set([] {
    std::vector<float> values(Tiles::kWidth);
    for (Index i = 0; i < Tiles::kWidth; ++i) values[i] = std::pow(-1.9F, static_cast<float>(i - 12));
    std::vector<float> logs = values;
    kernels::signed_log(logs.data(), 0.25F, 3);
    for (Index i = 0; i < Tiles::kWidth; ++i) {
      const double u = (values[i] - 0.25) * 3;
      EXPECT_NEAR(logs[i], std::copysign(std::log1p(std::abs(u)), u), 1e-5) << values[i];
    }
  });
}

TEST(LinearKernels, DistancesToFourPointsAreThoseToEach) {
  test::on_every_instruction_set([] {
    const Tiles data(test::small_integers(70, 7, 0));
    const Matrix<float> points = test::small_integers(4, 7, 1);
    Matrix<float> together(4, data.lanes());
    kernels::squared_distances_to_four(data, points.values().data(), together.values().data());
    Matrix<float> singly(4, data.lanes());
    for (Index p = 0; p < 4; ++p) kernels::squared_distances(data, points.row(p).data(), singly.row(p).data());
    EXPECT_EQ(together, singly);
  });
}

}  // namespace
}  // namespace coterie
