#pragma once

#include "coterie/cluster/linear_mixture.h"

namespace coterie {

struct TiedGaussianOptions {
  int max_iterations = 30;

  /// This fraction of the mean variance within the components is added in every direction. More needs fewer objects,
  /// and comes nearer to k-means.
  double ridge = 1e-2;
};

/// A Gaussian mixture whose components share one covariance, as in linear discriminant analysis, started from a label
/// below k for each object. The data should be centred. O(N k d + k d² + d³) an iteration.
[[nodiscard]] LinearMixture fit_tied_gaussians(const Tiles& data, std::span<const Label> start, int k,
                                               const TiedGaussianOptions& options = {});

/// The lower triangle of the sum over the objects of x x'.
[[nodiscard]] std::vector<double> second_moments(const Tiles& data);

}  // namespace coterie
