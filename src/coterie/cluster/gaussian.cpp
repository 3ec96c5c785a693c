#include "coterie/cluster/gaussian.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "coterie/base/parallel.h"
#include "coterie/cluster/labels.h"
#include "coterie/kernels/gaussians.h"
#include "coterie/numeric/cholesky.h"

namespace coterie {
namespace {

/// What the M step learns of the components.
struct Groups {
  std::vector<double> sizes;
  Matrix<float> means;
  Matrix<double> scatters;  ///< Lower triangles.

  Groups(Index k, Index features) : sizes(k), means(k, features), scatters(k, in_triangle(features, 0)) {}

  /// Moments are taken about the former means, so a tight group far from the origin loses nothing to float32.
  void measure(const Tiles& data, const Tiles& shares) {
    const Index d = data.features();
    std::vector<double> moments(kernels::component_size(d));
    Tiles scratch = Tiles::uninitialised(1, std::ssize(moments) + d + 1);
    for (Index c = 0; c < means.rows(); ++c) {
      kernels::weighted_moments(data, shares, c, means.row(c).data(), scratch, moments.data());
      sizes[c] = moments[0];
      for (Index i = 0; i < d; ++i) {
        const double shift = moments[in_triangle(i + 1, 0)] / std::max(sizes[c], 1e-9);
        means(c, i) += static_cast<float>(shift);
        for (Index j = 0; j <= i; ++j) {
          scatters(c, in_triangle(i, j)) =
              moments[in_triangle(i + 1, j + 1)] - (shift * moments[in_triangle(j + 1, 0)]);
        }
      }
    }
  }
};

Matrix<float> components_of(const Groups& groups, const GaussianOptions& options) {
  const Index d = groups.means.columns();
  const double total = std::accumulate(groups.sizes.begin(), groups.sizes.end(), 0.0);
  std::vector<double> pooled(in_triangle(d, 0));
  double between = 0;
  for (Index c = 0; c < groups.means.rows(); ++c) {
    for (Index e = 0; e < in_triangle(d, 0); ++e) pooled[e] += groups.scatters(c, e) / total;
    for (const double mean : groups.means.row(c)) between += groups.sizes[c] * mean * mean / total;
  }
  double within = 0;
  for (Index i = 0; i < d; ++i) within += pooled[in_triangle(i, i)];
  // The further terms serve groups of identical objects.
  const double ridge = (((options.roundness * within) + (1e-8 * between)) / static_cast<double>(d)) + 1e-30;
  const double prior = (options.pooling * static_cast<double>(d)) + 1e-9;

  Matrix<float> components(groups.means.rows(), kernels::component_size(d));
  std::vector<double> triangle(pooled.size());
  for (Index c = 0; c < components.rows(); ++c) {
    const double share = 1 / (groups.sizes[c] + prior);
    for (Index e = 0; e < in_triangle(d, 0); ++e) triangle[e] = (groups.scatters(c, e) + (prior * pooled[e])) * share;
    for (Index i = 0; i < d; ++i) triangle[in_triangle(i, i)] += ridge;
    const double constant =
        invert_cholesky(triangle, d, ridge) - (static_cast<double>(d) / 2 * std::log(2 * std::numbers::pi));
    float* out = components.row(c).data();
    *out++ = static_cast<float>(constant + std::log(groups.sizes[c] / total));
    for (Index i = 0; i < d; ++i) {
      const double* row = &triangle[in_triangle(i, 0)];
      *out++ = static_cast<float>(-std::transform_reduce(row, row + i + 1, groups.means.row(c).data(), 0.0));
      out = std::copy_n(row, i + 1, out);
    }
  }
  return components;
}

Matrix<float> without_empty(const Matrix<float>& components, const std::vector<double>& sizes) {
  std::vector<float> kept;
  for (Index c = 0; c < components.rows(); ++c) {
    if (sizes[c] > 1e-3) kept.insert(kept.end(), components.row(c).begin(), components.row(c).end());
  }
  const Index rows = std::ssize(kept) / components.columns();
  return {rows, components.columns(), std::move(kept)};
}

}  // namespace

GaussianMixture fit_gaussians(const Tiles& data, std::span<const Label> start, int k, const GaussianOptions& options) {
  constexpr double kSettled = 3e-4;
  // In the order of their first labels, most tiles concern few components, and the M step skips the others.
  const std::vector<Index> order = order_by_label(start, k);
  Tiles shares(data.objects(), k);
  for (Index i = 0; i < data.objects(); ++i) shares(i, start[order[i]]) = 1;
  const Tiles sorted = data.select(order);

  Groups groups(k, data.features());
  groups.measure(sorted, shares);
  GaussianMixture mixture;
  for (int round = 0; round < options.max_rounds; ++round) {
    check_cancelled();
    groups.measure(sorted, shares);
    mixture.components = components_of(groups, options);
    const double before = mixture.log_likelihood;
    mixture.log_likelihood =
        kernels::share_out(sorted, mixture.components, shares) / static_cast<double>(data.objects());
    if (round > 0 && std::abs(mixture.log_likelihood - before) < kSettled) break;
  }
  mixture.components = without_empty(mixture.components, groups.sizes);
  return mixture;
}

std::vector<Label> likeliest_components(const Tiles& data, const Matrix<float>& components) {
  std::vector<Label> labels(data.lanes());
  kernels::likeliest_components(data, components, labels.data());
  labels.resize(data.objects());
  return labels;
}

}  // namespace coterie
