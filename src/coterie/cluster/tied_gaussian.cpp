#include "coterie/cluster/tied_gaussian.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "coterie/numeric/cholesky.h"

namespace coterie {
namespace {

/// The scatter within the components is the total one less that of their means.
LinearMixture discriminants(const Matrix<double>& sums, std::vector<double> scatter, double objects, double ridge) {
  const Index d = sums.columns() - 1;
  const auto trace = [&] {
    double sum = 0;
    for (Index i = 0; i < d; ++i) sum += scatter[in_triangle(i, i)];
    return sum;
  };
  const double total = trace();
  for (Index c = 0; c < sums.rows(); ++c) {
    const double* sum = sums.row(c).data() + 1;
    for (Index i = 0; i < d; ++i) {
      const double mean = sum[i] / std::max(sums(c, 0), 1e-9);
      for (Index j = 0; j <= i; ++j) scatter[in_triangle(i, j)] -= mean * sum[j];
    }
  }
  // The second term covers the rounding of that difference, and groups of equal objects.
  const double floor = (((ridge * std::max(0.0, trace())) + (1e-5 * total)) / static_cast<double>(d)) + 1e-20;
  for (Index i = 0; i < d; ++i) scatter[in_triangle(i, i)] += floor;
  invert_cholesky(scatter, d, floor);

  LinearMixture mixture{{sums.rows(), d}, std::vector<float>(sums.rows())};
  std::vector<double> weights(d);
  for (Index c = 0; c < sums.rows(); ++c) {
    // With the precision P = N W'W, the weights are P m and the intercept is log(size) - m'P m / 2.
    const double size = std::max(sums(c, 0), 1e-9);
    double square = 0;
    std::ranges::fill(weights, 0);
    for (Index i = 0; i < d; ++i) {
      const double* row = &scatter[in_triangle(i, 0)];
      const double whitened = std::transform_reduce(row, row + i + 1, sums.row(c).data() + 1, 0.0) / size;
      square += objects * whitened * whitened;
      for (Index j = 0; j <= i; ++j) weights[j] += objects * whitened * row[j];
    }
    std::ranges::copy(weights, mixture.weights.row(c).begin());
    mixture.intercepts[c] = static_cast<float>(std::log(size) - (square / 2));
  }
  return mixture;
}

}  // namespace

std::vector<double> second_moments(const Tiles& data) {
  const Index d = data.features();
  std::vector<double> moments(in_triangle(d, 0));
  std::vector<float> lane_sums(Tiles::kWidth);
  for (Index i = 0; i < d; ++i) {
    for (Index j = 0; j <= i; ++j) {
      std::ranges::fill(lane_sums, 0.0F);
      for (Index t = 0; t < data.tiles(); ++t) {
        const float* a = data.tile(t) + (i * Tiles::kWidth);
        const float* b = data.tile(t) + (j * Tiles::kWidth);
        for (Index lane = 0; lane < Tiles::kWidth; ++lane) lane_sums[lane] += a[lane] * b[lane];
      }
      moments[in_triangle(i, j)] = std::accumulate(lane_sums.begin(), lane_sums.end(), 0.0);
    }
  }
  return moments;
}

LinearMixture fit_tied_gaussians(const Tiles& data, std::span<const Label> start, int k,
                                 const TiedGaussianOptions& options) {
  const std::vector<double> scatter = second_moments(data);
  return fit_linear_mixture(data, start, k, options.max_iterations, [&](const Matrix<double>& sums) {
    return discriminants(sums, scatter, static_cast<double>(data.objects()), options.ridge);
  });
}

}  // namespace coterie
