#include "coterie/transform/depth.h"

#include <algorithm>
#include <cmath>

#include "coterie/base/parallel.h"
#include "coterie/numeric/vectors.h"

namespace coterie {
namespace {

/// E log(1 + factor X), where X is Poisson with the mean `mean` / factor.
double expected_logarithm(double mean, double factor) {
  constexpr double kLargeCount = 30;
  const double count = mean / factor;
  if (count > kLargeCount) return std::log1p(mean) - (mean * factor / (2 * (1 + mean) * (1 + mean)));
  double chance = std::exp(-count);
  double sum = 0;
  for (int x = 1; x < count + (8 * std::sqrt(count)) + 8; ++x) {
    chance *= count / x;
    sum += chance * std::log1p(factor * x);
  }
  return sum;
}

}  // namespace

DepthCurve DepthCurve::fit(const SparseRows& sample, std::span<const double> factors) {
  constexpr Index kPoints = 32;
  constexpr double kReach = 4;  // New cells may be so many times deeper or shallower than any of these.
  std::vector<double> means(sample.columns);
  for (Index entry = 0; entry < sample.entries(); ++entry)
    means[sample.indices[entry]] += std::expm1(sample.values[entry]) / static_cast<double>(sample.rows());
  const auto [least, most] = std::ranges::minmax(factors);
  DepthCurve curve{std::log(least / kReach), std::log(kReach * kReach * most / least) / (kPoints - 1),
                   Matrix<float>(kPoints, sample.columns)};
  parallel_for(kPoints, [&](Index p) {
    const double factor = std::exp(curve.first + (static_cast<double>(p) * curve.step));
    for (Index j = 0; j < sample.columns; ++j)
      curve.points(p, j) = static_cast<float>(expected_logarithm(means[j], factor));
  });
  // The components are centred, and should stay so.
  std::vector<double> shares(kPoints);
  for (const double factor : factors) {
    const double position = (std::log(factor) - curve.first) / curve.step;
    const auto below = static_cast<Index>(position);
    shares[below] += 1 - (position - static_cast<double>(below));
    shares[below + 1] += position - static_cast<double>(below);
  }
  std::vector<float> mean(sample.columns);
  for (Index p = 0; p < kPoints; ++p)
    add_multiple(mean, static_cast<float>(shares[p] / static_cast<double>(factors.size())), curve.points.row(p));
  for (Index p = 0; p < kPoints; ++p) add_multiple(curve.points.row(p), -1, mean);
  return curve;
}

void DepthCurve::project(std::span<const double> weights, const Matrix<float>& loadings) {
  for (Index p = 0; p < points.rows(); ++p) {
    for (Index j = 0; j < points.columns(); ++j) points(p, j) *= static_cast<float>(weights[j]);
  }
  points = product(points, loadings);
}

void DepthCurve::subtract(double factor, std::span<float> components) const {
  const auto last = static_cast<double>(points.rows() - 1);
  const double position = std::fmin(last, std::fmax(0.0, (std::log(factor) - first) / step));
  const Index below = std::min(static_cast<Index>(position), points.rows() - 2);
  const auto part = static_cast<float>(position - static_cast<double>(below));
  add_multiple(components, part - 1, points.row(below));
  add_multiple(components, -part, points.row(below + 1));
}

}  // namespace coterie
